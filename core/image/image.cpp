#include "core/image/image.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "core/base/error.h"
#include "core/base/pages.h"

namespace isofront {

std::string_view pixelTypeName(PixelType type) {
  constexpr std::array kNames = {"uint8", "int8", "uint16", "int16", "uint32", "int32", "float32", "float64"};
  return kNames.at(static_cast<std::size_t>(type));
}

Image::Image(const Geometry& geometry, PixelType type) : geometry_(geometry), type_(type) {
  auto bytes = static_cast<std::int64_t>(pixelBytes(type));
  for (const std::int64_t length : geometry.size) {
    if (length < 1 || __builtin_mul_overflow(bytes, length, &bytes)) {
      throw Error(fmt::format("An image cannot have the size {}.", fmt::join(geometry.size, " × ")));
    }
  }
  voxels_ = allocatePages(static_cast<std::size_t>(bytes));
}

void Image::requireType(PixelType wanted) const {
  if (wanted != type_) {
    throw std::logic_error(
        fmt::format("A {} image was read as {}.", pixelTypeName(type_), pixelTypeName(wanted)));
  }
}

double Image::at(const Index& index) const {
  return visit([&](auto values) { return static_cast<double>(values[geometry_.offset(index)]); });
}

Image Image::clone() const {
  return cropped(geometry_.region());
}

Image Image::toFloat() const {
  if (type_ == PixelType::Float32) return *this;
  Image result(geometry_, PixelType::Float32);
  visit([&](auto values) {
    std::transform(values.begin(), values.end(), result.voxels<float>().begin(),
                   [](auto value) { return static_cast<float>(value); });
  });
  return result;
}

Image Image::cropped(const Region& region) const {
  if (region.intersection(geometry_.region()) != region) throw std::logic_error("A crop leaves the image.");
  Image part(geometry_.cropped(region), type_);
  const std::size_t pixel = pixelBytes(type_);
  const std::size_t row = region.size()[0] * pixel;
  std::byte* target = part.voxels_.get();
  Region rowStarts = region;
  rowStarts.end[0] = region.begin[0] + 1;
  forEachVoxel(rowStarts, [&](const Index& start) {
    std::memcpy(target, voxels_.get() + geometry_.offset(start) * pixel, row);
    target += row;
  });
  return part;
}

Image Image::withGeometry(const Geometry& geometry) const {
  if (geometry.voxelCount() != geometry_.voxelCount())
    throw std::logic_error("The new grid has another size.");
  Image moved = *this;
  moved.geometry_ = geometry;
  return moved;
}

}  // namespace isofront
