#include "core/compute/device_image.h"

namespace isofront {

DeviceImage upload(Device& device, const Image& image) {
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
