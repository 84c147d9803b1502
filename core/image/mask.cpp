#include "core/image/mask.h"

#include <algorithm>
#include <stdexcept>

namespace isofront {

Mask Mask::whereNonZero(const Image& image) {
  Mask mask;
  if (image.type() == PixelType::UInt8) {
    mask.image_ = image;
    return mask;
  }
  mask = Mask(image.geometry());
  image.visit([&](auto values) {
    std::transform(values.begin(), values.end(), mask.voxels().begin(),
                   [](double value) { return value < 0 || value > 0; });
  });
  return mask;
}

std::int64_t Mask::insideCount() const {
  const auto values = voxels();
  return std::ranges::count_if(values, [](std::uint8_t value) { return value != 0; });
}

double dice(const Mask& first, const Mask& second) {
  if (first.geometry().size != second.geometry().size) throw std::logic_error("Masks differ in size.");
  const auto a = first.voxels();
  const auto b = second.voxels();
  std::int64_t both = 0;
  for (std::size_t voxel = 0; voxel < a.size(); ++voxel) both += (a[voxel] != 0) & (b[voxel] != 0);
  const std::int64_t total = first.insideCount() + second.insideCount();
  return total == 0 ? 1 : 2 * static_cast<double>(both) / static_cast<double>(total);
}

}  // namespace isofront
