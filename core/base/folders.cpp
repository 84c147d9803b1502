#include "core/base/folders.h"

#include <cstdlib>

namespace isofront {
namespace {

std::filesystem::path userFolder(const char* variable, const char* underHome) {
  const char* chosen = std::getenv(variable);
  if (chosen && *chosen == '/') return std::filesystem::path(chosen) / "isofront";
  const char* home = std::getenv("HOME");
  return home && *home == '/' ? std::filesystem::path(home) / underHome / "isofront"
                              : std::filesystem::path();
}

}  // namespace

std::filesystem::path userCacheFolder() {
  return userFolder("XDG_CACHE_HOME", ".cache");
}

std::filesystem::path userStateFolder() {
  return userFolder("XDG_STATE_HOME", ".local/state");
}

}  // namespace isofront
