#include "core/base/folders.h"

#include <cstdlib>

namespace isofront {

std::filesystem::path userCacheFolder() {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  if (cache && *cache == '/') return std::filesystem::path(cache) / "isofront";
  const char* home = std::getenv("HOME");
  return home && *home == '/' ? std::filesystem::path(home) / ".cache/isofront" : std::filesystem::path();
}

}  // namespace isofront
