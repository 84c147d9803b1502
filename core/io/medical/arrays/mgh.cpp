// FreeSurfer's MGH, and MGZ, which is the same file gzipped. All numbers are big-endian.

#include "core/io/medical/arrays/stored_array.h"

namespace isofront::medical {

Contents openMgh(const std::filesystem::path& path) {
  constexpr int kHeaderBytes = 284;
  static const std::map<int, PixelType> kTypes = {{0, PixelType::UInt8},
                                                  {1, PixelType::Int32},
                                                  {3, PixelType::Float32},
                                                  {4, PixelType::Int16},
                                                  {10, PixelType::UInt16}};
  const FileStart start = readStart(path, kHeaderBytes);
  const auto whole = [&](int offset) { return fieldAt<std::int32_t>(start.bytes, offset); };
  const auto real = [&](int offset) { return fieldAt<float>(start.bytes, offset); };
  const auto fromRas = [&](int offset) {
    return Vector{real(offset), real(offset + 4), real(offset + 8)}.turned();
  };

  Contents contents{
      .placement = {.size = {whole(4), whole(8), whole(12)}},
      .source = {.format = start.gzipped ? "MGZ" : "MGH", .files = {path}, .volumes = whole(16)}};
  StoredPlacement& placement = contents.placement;
  if (fieldAt<std::int16_t>(start.bytes, 28) > 0) {
    placement.orientationKnown = true;
    placement.steps = {fromRas(42), fromRas(54), fromRas(66)};
    placement.setSpacing({real(30), real(34), real(38)});
    placement.origin = fromRas(78);  // Of the voxel at half the size.
    for (int axis = 0; axis < 3; ++axis) {
      placement.origin =
          placement.origin - placement.steps[axis] * (static_cast<double>(placement.size[axis]) / 2);
    }
  }
  if (!kTypes.contains(whole(20))) failDamaged("its pixel type is unknown");
  StoredArray array{.type = SampleType::of(kTypes.at(whole(20)))};
  array.type.bigEndian = true;
  array.locate(path, start.gzipped, kHeaderBytes);
  attachArray(contents, std::move(array));
  return contents;
}

}  // namespace isofront::medical
