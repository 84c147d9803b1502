#include "core/compute/device_image.h"

#include <fmt/format.h>

#include <cmath>

#include "core/base/error.h"

namespace isofront {
namespace {

/// Such values are fills for missing data, which cover whole regions, so a sample finds them at no cost.
void refuseOverflowing(const Image& image) {
  constexpr double kLargest = 1e18;  // Its square still fits float32.
  image.visit([&](auto voxels) {
    for (std::size_t at = 0; at < voxels.size(); at += voxels.size() >> 9 | 1) {
      const auto value = static_cast<double>(voxels[at]);
      if (std::abs(value) <= kLargest || !std::isfinite(value)) continue;
      throw Error(fmt::format(
          "The image holds the value {:.3g}, past the limit of ±{:g} for computing. If that stands for "
          "missing data, replace it by NaN. Otherwise scale the image down.",
          value, kLargest));
    }
  });
}

}  // namespace

DeviceImage upload(Device& device, const Image& image) {
  if (image.type() >= PixelType::Float32) refuseOverflowing(image);
  const Image stored = image.type() == PixelType::Float64 ? image.toFloat() : image;
  return {stored.geometry(), stored.type(), device.share(stored, 0, stored.bytes().size())};
}

DeviceImage allocateImage(Device& device, const Geometry& geometry, PixelType type) {
  return {geometry, type, device.allocate(geometry.voxelCount() * pixelBytes(type))};
}

Image download(DeviceImage image) {
  if (auto pages = image.buffer.takePages()) return {image.geometry, image.type, std::move(pages)};
  Image result(image.geometry, image.type);
  image.buffer.readBytes(result.bytes());
  return result;
}

std::string kernelTypeName(PixelType type) {
  constexpr std::array kNames = {"uchar", "char", "ushort", "short", "uint", "int", "float"};
  return kNames.at(static_cast<std::size_t>(type));
}

}  // namespace isofront
