#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace isofront::decoder {

/// Decodes the lossless JPEG that scanners write (ITU-T T.81 annex H: one component of `leastBits` to 16
/// bits, predicted from the left, without restarts), several times as fast as GDCM. Returns false for any
/// other kind or size. Throws a clause if the pixels are damaged or end early, which GDCM lets pass.
bool decodeLosslessJpeg(std::string_view stream, std::size_t columns, int leastBits,
                        std::span<std::uint16_t> pixels);

}  // namespace isofront::decoder
