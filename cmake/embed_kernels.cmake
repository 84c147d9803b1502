# Script: writes OUTPUT, a C++ file that holds every .cl file below ROOT.

file(GLOB_RECURSE names RELATIVE ${ROOT} ${ROOT}/*.cl)
set(rows "")
foreach(name ${names})
  file(READ ${ROOT}/${name} text)
  string(APPEND rows "      {\"${name}\", R\"kernel(${text})kernel\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"kernels/sources.h\"
#include <map>
std::string_view isofront::kernelSource(std::string_view name) {
  static const std::map<std::string_view, std::string_view> sources = {
${rows}  };
  return sources.at(name);
}
")
