#pragma once

// NIfTI, NRRD, MetaImage, MGH and GIPL all put one array of samples behind a header. They share one reader,
// because ITK's own take a truncated file for a whole one, and unpack at less than half the speed.

#include <cstring>

#include "core/io/medical/arrays/byte_stream.h"
#include "core/io/medical/contents.h"

namespace isofront::medical {

struct StoredArray {
  enum class Encoding { Raw, Deflated, Text };
  /// As `offset`: the samples end where the file does.
  static constexpr std::int64_t kAtEnd = -1;

  Paths files;  ///< Each holds an equal share of the samples.
  Encoding encoding = Encoding::Raw;
  std::int64_t offset = 0;        ///< Bytes to pass in each file.
  std::int64_t unpackedSkip = 0;  ///< Bytes to pass after unpacking.
  SampleType type;
  bool planar = false;  ///< A volume holds one channel after the other, not each voxel's channels together.
  Rescale rescale;

  /// The samples `offset` bytes into a file that may be gzipped as a whole.
  void locate(const std::filesystem::path& file, bool gzipped, std::int64_t start);
};

/// Makes `contents` read its voxels from the array.
void attachArray(Contents& contents, StoredArray array);

/// A number in a binary header.
template <class T>
T fieldAt(std::string_view header, std::size_t offset, bool bigEndian = true) {
  if (header.size() < offset + sizeof(T)) failTruncated();
  std::array<char, sizeof(T)> bytes;
  for (std::size_t n = 0; n < sizeof(T); ++n) bytes[n] = header[offset + (bigEndian ? sizeof(T) - 1 - n : n)];
  T value;
  std::memcpy(&value, bytes.data(), sizeof value);
  return value;
}

/// The product of counts from a header. Throws Unreadable if one is not positive or it overflows.
std::int64_t checkedProduct(std::initializer_list<std::int64_t> counts);

}  // namespace isofront::medical
