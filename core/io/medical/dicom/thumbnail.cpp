#include <algorithm>
#include <cmath>

#include "core/io/medical/dicom/stack.h"

namespace isofront::medical {

Image thumbnailOf(const DicomStack& stack, Decoders& decoders) {
  const Size& size = stack.placement.size;
  const DicomSlice& middle = stack.volumes[0][size[2] / 2];
  const Selection green{.firstChannel = channelsOf(*middle.file) == 3 ? 1 : 0};
  const Image slice = readSlices({.placement = {.size = {size[0], size[1], 1}}, .volumes = {{middle}}}, green,
                                 decoders, {})[0]
                          .toFloat();
  const double low = std::ranges::min(slice.voxels<float>());
  const double high = std::ranges::max(slice.voxels<float>());
  const double width = static_cast<double>(size[0]) * stack.placement.steps[0].length();
  const double height = static_cast<double>(size[1]) * stack.placement.steps[1].length();
  const auto side = [&](double length) {
    return std::max<std::int64_t>(1, std::llround(128 * length / std::max(width, height)));
  };
  const Geometry grid{
      .size = {side(width), side(height), 1}, .spacingKnown = false, .orientationKnown = false};
  Image thumbnail(grid, PixelType::UInt8);
  const bool inverted = middle.file->text(Tag::kPhotometric) == "MONOCHROME1";
  forEachVoxel(grid.region(), [&](const Index& at) {
    const double value = slice.at(
        {(2 * at[0] + 1) * size[0] / (2 * grid.size[0]), (2 * at[1] + 1) * size[1] / (2 * grid.size[1]), 0});
    const double shade = high > low ? (value - low) / (high - low) : 0;
    thumbnail.voxels<std::uint8_t>()[grid.offset(at)] =
        static_cast<std::uint8_t>(std::lround(255 * (inverted ? 1 - shade : shade)));
  });
  return thumbnail;
}

}  // namespace isofront::medical
