#include "core/io/files/module.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include "core/base/error.h"
#include "core/io/files/helper_file.h"

namespace isofront {

const void* moduleSymbol(const std::string& file, const std::string& symbol, const std::string& purpose) {
  void* library = dlopen(helperFile(file).c_str(), RTLD_LAZY | RTLD_LOCAL);
  const void* found = library != nullptr ? dlsym(library, symbol.c_str()) : nullptr;
  if (found == nullptr)
    throw Error(fmt::format("{} cannot start: {}. Install Isofront again.", purpose, dlerror()));
  return found;
}

}  // namespace isofront
