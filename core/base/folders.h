#pragma once

#include <filesystem>

namespace isofront {

// Isofront's own folders. They may not exist yet, and are empty paths for a user without a home.

/// Under $XDG_CACHE_HOME or ~/.cache.
std::filesystem::path userCacheFolder();
/// Under $XDG_STATE_HOME or ~/.local/state.
std::filesystem::path userStateFolder();

}  // namespace isofront
