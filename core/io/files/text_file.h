#pragma once

// Text as people save it. Errors are whole sentences that name no file, for the caller to put after its own
// "Cannot read ...".

#include <filesystem>
#include <string>
#include <string_view>

namespace isofront {

/// UTF-8, or UTF-16 with a byte order mark, as UTF-8 without a mark and with LF for every kind of line end.
/// Throws Error, naming the line, for anything else: a Windows code page does not say which one it is.
std::string decodeText(std::string_view bytes);

/// decodeText() of a file. Throws Error if it cannot be read or is past the limit.
std::string readTextFile(const std::filesystem::path& path, int mostMegabytes = 16);

/// The bytes of a file, undecoded. Throws as readTextFile() does.
std::string readWholeFile(const std::filesystem::path& path, int mostMegabytes);

}  // namespace isofront
