// Guy's Image Processing Lab format. All numbers are big-endian. As in ITK, the axes are those of LPS.

#include <algorithm>

#include "core/io/medical/arrays/stored_array.h"

namespace isofront::medical {

Contents openGipl(const std::filesystem::path& path) {
  constexpr int kHeaderBytes = 256;
  static const std::map<int, PixelType> kTypes = {
      {7, PixelType::Int8},    {8, PixelType::UInt8},  {15, PixelType::Int16},   {16, PixelType::UInt16},
      {31, PixelType::UInt32}, {32, PixelType::Int32}, {64, PixelType::Float32}, {65, PixelType::Float64}};
  const FileStart start = readStart(path, kHeaderBytes);
  const auto whole = [&](int offset) -> int { return fieldAt<std::uint16_t>(start.bytes, offset); };
  const auto spacing = [&](int axis) { return fieldAt<float>(start.bytes, 10 + 4 * axis); };
  const auto origin = [&](int axis) { return fieldAt<double>(start.bytes, 204 + 8 * axis); };

  Contents contents{.placement = {.size = {whole(0), whole(2), std::max(1, whole(4))},
                                  .origin = {origin(0), origin(1), origin(2)},
                                  .orientationKnown = true},
                    .source = {.format = "GIPL", .files = {path}, .volumes = std::max(1, whole(6))}};
  contents.placement.setSpacing({spacing(0), spacing(1), spacing(2)});
  if (!kTypes.contains(whole(8)))
    throw Unreadable("its pixel type is not supported. Save it as integers or floats");
  StoredArray array{.type = SampleType::of(kTypes.at(whole(8)))};
  array.type.bigEndian = true;
  array.locate(path, start.gzipped, kHeaderBytes);
  attachArray(contents, std::move(array));
  return contents;
}

}  // namespace isofront::medical
