#include "core/io/files/compression.h"

#include <libdeflate.h>

#include <memory>

#include "core/base/error.h"

namespace isofront {

std::uint32_t checksumOf(std::span<const std::byte> bytes) {
  return libdeflate_crc32(0, bytes.data(), bytes.size());
}

std::string gzipped(std::string_view bytes) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> packer(
      libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  if (!packer) throw std::bad_alloc();
  std::string packed(libdeflate_gzip_compress_bound(packer.get(), bytes.size()), '\0');
  packed.resize(
      libdeflate_gzip_compress(packer.get(), bytes.data(), bytes.size(), packed.data(), packed.size()));
  return packed;
}

std::string gunzipped(std::string_view bytes, std::size_t mostBytes) {
  constexpr std::size_t kSizeBytes = 4;  // The last ones give the unpacked size, lowest first.
  constexpr std::size_t kBestRatio = 1032;
  std::size_t size = 0;
  for (std::size_t place = 1; place <= kSizeBytes && place <= bytes.size(); ++place)
    size = size << 8U | static_cast<unsigned char>(bytes[bytes.size() - place]);
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> unpacker(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!unpacker) throw std::bad_alloc();
  std::string plain(size <= mostBytes && size <= kBestRatio * bytes.size() ? size : 0, '\0');
  if (libdeflate_gzip_decompress(unpacker.get(), bytes.data(), bytes.size(), plain.data(), plain.size(),
                                 nullptr) != LIBDEFLATE_SUCCESS) {
    throw Error("It is damaged or cut short.");
  }
  return plain;
}

}  // namespace isofront
