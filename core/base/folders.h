#pragma once

#include <filesystem>

namespace isofront {

/// Isofront's folder under $XDG_CACHE_HOME or ~/.cache. It may not exist yet. Empty for a user without a
/// home.
std::filesystem::path userCacheFolder();

}  // namespace isofront
