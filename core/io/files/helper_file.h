#pragma once

#include <filesystem>
#include <string>

namespace isofront {

/// A helper program or module: beside the program or library that holds this code, or in ../libexec/isofront
/// from there. Throws Error if it is missing.
std::filesystem::path helperFile(const std::string& name);

}  // namespace isofront
