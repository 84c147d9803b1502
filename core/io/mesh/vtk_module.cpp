#include "core/io/mesh/vtk_module.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <filesystem>

#include "core/base/error.h"

namespace isofront {
namespace {

const VtkModule& loadModule() {
  constexpr const char* kName = "isofront-vtk.so";
  const auto folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  const auto path =
      std::filesystem::exists(folder / kName) ? folder / kName : folder / "../libexec/isofront" / kName;
  void* library = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  const void* symbol = library != nullptr ? dlsym(library, "isofrontVtkModule") : nullptr;
  if (symbol == nullptr)
    throw Error(fmt::format("Meshing cannot start: {}. Install Isofront again.", dlerror()));
  return *static_cast<const VtkModule*>(symbol);
}

}  // namespace

const VtkModule& vtkModule() {
  static const VtkModule& loaded = loadModule();
  return loaded;
}

}  // namespace isofront
