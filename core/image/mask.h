#pragma once

#include <cstdint>
#include <span>

#include "core/image/image.h"

namespace isofront {

/// One byte a voxel: 0 outside, anything else inside. Copies share the voxels, as an Image's do.
class Mask {
 public:
  Mask() = default;
  /// All outside.
  explicit Mask(const Geometry& geometry) : image_(geometry, PixelType::UInt8) {}
  /// Inside where the image is neither 0 nor NaN. A uint8 image is shared and keeps its values.
  static Mask whereNonZero(const Image& image);

  [[nodiscard]] bool empty() const { return image_.empty(); }
  [[nodiscard]] const Geometry& geometry() const { return image_.geometry(); }
  [[nodiscard]] const Image& image() const { return image_; }
  [[nodiscard]] std::span<std::uint8_t> voxels() { return image_.voxels<std::uint8_t>(); }
  [[nodiscard]] std::span<const std::uint8_t> voxels() const { return image_.voxels<std::uint8_t>(); }
  [[nodiscard]] bool inside(const Index& index) const { return voxels()[geometry().offset(index)] != 0; }
  [[nodiscard]] std::int64_t insideCount() const;
  [[nodiscard]] Mask clone() const { return whereNonZero(image_.clone()); }

 private:
  Image image_;
};

/// 2|A ∩ B| / (|A| + |B|) by index, and 1 for two empty masks. The sizes must be equal.
double dice(const Mask& first, const Mask& second);

}  // namespace isofront
