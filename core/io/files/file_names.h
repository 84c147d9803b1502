#pragma once

#include <filesystem>
#include <string>

namespace isofront {

/// The last suffix, in lower case, such as ".gz".
std::string suffixOf(const std::filesystem::path& path);

/// The name of a file without its suffixes, or of a folder as it is.
std::string imageName(const std::filesystem::path& path);

}  // namespace isofront
