#include "core/io/files/helper_file.h"

#include <dlfcn.h>
#include <fmt/format.h>
#include <link.h>

#include "core/base/error.h"

namespace isofront {
namespace {

/// Noted while loading, since the library's path may be relative to the working folder of that moment.
const std::filesystem::path kLibraryFile = [] {
  Dl_info symbol{};
  link_map* object = nullptr;
  dladdr1(&kLibraryFile, &symbol, reinterpret_cast<void**>(&object), RTLD_DL_LINKMAP);
  std::error_code ignored;
  return std::filesystem::canonical(object->l_name, ignored);  // A program has no name here.
}();

}  // namespace

std::filesystem::path helperFile(const std::string& name) {
  const auto folder =
      (kLibraryFile.empty() ? std::filesystem::read_symlink("/proc/self/exe") : kLibraryFile).parent_path();
  for (const auto& path : {folder / name, folder / "../libexec/isofront" / name}) {
    if (std::filesystem::exists(path)) return path;
  }
  throw Error(
      fmt::format("{} is missing from '{}'. Build or install Isofront again.", name, folder.string()));
}

}  // namespace isofront
