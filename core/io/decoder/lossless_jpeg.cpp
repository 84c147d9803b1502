#include "core/io/decoder/lossless_jpeg.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <stdexcept>
#include <string>

namespace isofront::decoder {
namespace {

/// A pixel's difference from its neighbour. It is coded as a Huffman code for its number of bits, then those.
struct Difference {
  std::uint16_t value = 0;  ///< Modulo 2¹⁶.
  std::uint16_t bits = 0;   ///< Of both parts. 0 for a code that does not exist.
};

class HuffmanTable {
 public:
  /// `counts` has the number of codes of each length from 1 to 16, and `sizes` what they stand for.
  HuffmanTable(std::string_view counts, std::string_view sizes) : counts_(counts), sizes_(sizes) {
    for (std::size_t start = 0; start < short_.size();) {
      const Difference found = search(std::uint64_t{start} << (64 - kShortBits));
      const bool fits = found.bits > 0 && found.bits <= kShortBits;
      const std::size_t run = fits ? std::size_t{1} << (kShortBits - found.bits) : 1;
      std::fill_n(&short_[start], std::min(run, short_.size() - start), fits ? found : Difference());
      start += run;
    }
  }

  /// The difference at the top of `bits`.
  [[nodiscard]] Difference read(std::uint64_t bits) const {
    const Difference known = short_[bits >> (64 - kShortBits)];
    return known.bits != 0 ? known : search(bits);
  }

 private:
  static constexpr int kShortBits = 13;

  [[nodiscard]] Difference search(std::uint64_t bits) const {
    std::uint64_t firstCode = 0;
    std::size_t firstSize = 0;
    for (int length = 1; length <= 16; ++length) {
      const auto count = static_cast<std::uint8_t>(counts_[length - 1]);
      const std::uint64_t rank = (bits >> (64 - length)) - firstCode;
      if (rank < count) {
        const int size = static_cast<std::uint8_t>(sizes_[firstSize + rank]);
        if (size > 16) break;
        if (size % 16 == 0)
          return {static_cast<std::uint16_t>(size << 11), static_cast<std::uint16_t>(length)};
        const auto raw = static_cast<int>(bits << length >> (64 - size));
        return {static_cast<std::uint16_t>(raw >> (size - 1) != 0 ? raw : raw + 1 - (1 << size)),
                static_cast<std::uint16_t>(length + size)};
      }
      firstCode = (firstCode + count) * 2;
      firstSize += count;
    }
    return {};
  }

  std::string_view counts_, sizes_;
  std::array<Difference, 1 << kShortBits> short_;
};

/// The bytes up to the next marker, without the zero that follows each 0xFF.
std::string unstuffed(std::string_view scan, std::size_t spare) {
  std::string bytes;
  bytes.reserve(scan.size() + spare);
  std::size_t at = 0;
  for (; (at = scan.find('\xff')) < scan.size() - 1 && scan[at + 1] == 0; scan.remove_prefix(at + 2))
    bytes += scan.substr(0, at + 1);
  bytes += scan.substr(0, at);
  return bytes;
}

bool decodeScan(std::string_view scan, const HuffmanTable& table, int precision, std::size_t columns,
                std::span<std::uint16_t> pixels) {
  // A pixel takes at most 31 bits, so with this much to spare the end is checked only once a row.
  const std::size_t spare = 4 * columns + 32;
  std::string bytes = unstuffed(scan, spare);
  const std::size_t length = bytes.size();
  bytes.resize(length + spare);
  const char* next = bytes.data();
  std::uint64_t bits = 0;
  unsigned held = 0;
  for (std::size_t row = 0; row < pixels.size(); row += columns) {
    std::uint16_t value = row == 0 ? 1 << (precision - 1) : pixels[row - columns];
    for (std::uint16_t& pixel : pixels.subspan(row, columns)) {
      std::uint64_t word = 0;
      std::memcpy(&word, next, sizeof word);
      bits |= std::byteswap(word) >> held;
      next += (63 - held) / 8;
      const Difference difference = table.read(bits);
      if (difference.bits == 0) return false;
      bits <<= difference.bits;
      held = (held | 56) - difference.bits;
      pixel = value += difference.value;
    }
    if (static_cast<std::size_t>(next - bytes.data()) - held / 8 > length) return false;
  }
  return true;
}

}  // namespace

bool decodeLosslessJpeg(std::string_view stream, std::size_t columns, int leastBits,
                        std::span<std::uint16_t> pixels) {
  enum Marker { kFrame = 0xc3, kTables = 0xc4, kScan = 0xda, kFirstNote = 0xe0 };
  const auto byte = [](std::string_view bytes, std::size_t at) -> std::size_t {
    return at < bytes.size() ? static_cast<std::uint8_t>(bytes[at]) : 0;
  };
  const auto word = [&](std::string_view bytes, std::size_t at) {
    return byte(bytes, at) << 8 | byte(bytes, at + 1);
  };
  if (word(stream, 0) != 0xffd8 || pixels.empty()) return false;
  stream.remove_prefix(2);
  std::string_view frame, table;
  while (byte(stream, 0) == 0xff && word(stream, 2) >= 2 && word(stream, 2) + 2 < stream.size()) {
    const std::size_t marker = byte(stream, 1);
    const std::string_view segment = stream.substr(4, word(stream, 2) - 2);
    stream.remove_prefix(4 + segment.size());
    if (marker == kFrame) {
      frame = segment;
    } else if (marker == kTables && table.empty()) {
      table = segment;
    } else if (marker == kScan) {
      const auto precision = static_cast<int>(byte(frame, 0));
      std::size_t codes = 0;
      for (std::size_t length = 1; length <= 16; ++length) codes += byte(table, length);
      const bool usual = precision >= std::max(leastBits, 9) && precision <= 16 &&
                         word(frame, 3) == columns && word(frame, 1) * columns == pixels.size() &&
                         byte(frame, 5) == 1 && table.size() == 17 + codes &&
                         byte(segment, 2) >> 4 == byte(table, 0) &&
                         /* predictor */ byte(segment, 3) == 1 && /* point transform */ byte(segment, 5) == 0;
      if (usual && !decodeScan(stream, HuffmanTable(table.substr(1, 16), table.substr(17)), precision,
                               columns, pixels))
        throw std::runtime_error("its compressed pixels are damaged or end early. Copy or export it again");
      return usual;
    } else if (marker < kFirstNote) {
      break;
    }
  }
  return false;
}

}  // namespace isofront::decoder
