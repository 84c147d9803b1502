#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace isofront {

/// The CRC-32 that gzip and zip use.
std::uint32_t checksumOf(std::span<const std::byte> bytes);

/// The contents of a gzip file, compressed quickly rather than tightly.
std::string gzipped(std::string_view bytes);
/// Throws Error, as a sentence that names no file, if it is damaged or would be larger than `mostBytes`.
std::string gunzipped(std::string_view bytes, std::size_t mostBytes);

}  // namespace isofront
