#include "core/io/files/module.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <filesystem>

#include "core/base/error.h"

namespace isofront {

const void* moduleSymbol(const std::string& file, const std::string& symbol, const std::string& purpose) {
  const auto folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  const auto path =
      std::filesystem::exists(folder / file) ? folder / file : folder / "../libexec/isofront" / file;
  void* library = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  const void* found = library != nullptr ? dlsym(library, symbol.c_str()) : nullptr;
  if (found == nullptr)
    throw Error(fmt::format("{} cannot start: {}. Install Isofront again.", purpose, dlerror()));
  return found;
}

}  // namespace isofront
