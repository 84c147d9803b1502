#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "core/image/geometry.h"
#include "core/image/pixel_type.h"

namespace isofront {

/// One channel of voxels in its stored type, i fastest. NaN marks no data.
///
/// Copies share the voxels, so an image is cheap to hand to a worker or a device. Only its maker writes to
/// it, and only before sharing it; clone() gives a private copy.
class Image {
 public:
  Image() = default;
  /// All zero. Pages are only claimed when touched. Throws Error if there is not enough memory.
  Image(const Geometry& geometry, PixelType type);
  /// Takes over voxels in memory from allocatePages().
  Image(const Geometry& geometry, PixelType type, std::shared_ptr<std::byte> pages)
      : geometry_(geometry), type_(type), voxels_(std::move(pages)) {}

  [[nodiscard]] bool empty() const { return !voxels_; }
  [[nodiscard]] const Geometry& geometry() const { return geometry_; }
  [[nodiscard]] PixelType type() const { return type_; }

  /// Aligned to a page.
  [[nodiscard]] std::span<std::byte> bytes() { return {voxels_.get(), byteCount()}; }
  [[nodiscard]] std::span<const std::byte> bytes() const { return {voxels_.get(), byteCount()}; }

  /// T must match type().
  template <class T>
  [[nodiscard]] std::span<T> voxels() {
    requireType(pixelTypeOf<T>());
    return {reinterpret_cast<T*>(voxels_.get()), byteCount() / sizeof(T)};
  }
  template <class T>
  [[nodiscard]] std::span<const T> voxels() const {
    return const_cast<Image&>(*this).voxels<T>();
  }

  /// Calls `visit` with the voxels as a span of their own type.
  template <class Visit>
  decltype(auto) visit(Visit visitor) const {
    return visitPixelType(type_, [&](auto zero) { return visitor(voxels<decltype(zero)>()); });
  }

  [[nodiscard]] double at(const Index& index) const;
  [[nodiscard]] Image clone() const;
  /// This image itself if it is float32 already.
  [[nodiscard]] Image toFloat() const;
  /// A copy of a region, which must lie inside.
  [[nodiscard]] Image cropped(const Region& region) const;
  /// The same voxels on another grid with as many voxels.
  [[nodiscard]] Image withGeometry(const Geometry& geometry) const;

 private:
  [[nodiscard]] std::size_t byteCount() const {
    return empty() ? 0 : geometry_.voxelCount() * pixelBytes(type_);
  }
  void requireType(PixelType wanted) const;

  Geometry geometry_;
  PixelType type_ = PixelType::UInt8;
  std::shared_ptr<std::byte> voxels_;
};

}  // namespace isofront
