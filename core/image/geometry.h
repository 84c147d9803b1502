#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace isofront {

/// Voxels along i, j and k. A 2D image has one slice.
using Size = std::array<std::int64_t, 3>;

/// Three coordinates. The tag keeps different spaces from being mixed up.
template <class T, class Tag>
struct Coordinates {
  std::array<T, 3> values{};

  constexpr T& operator[](std::size_t axis) { return values[axis]; }
  constexpr const T& operator[](std::size_t axis) const { return values[axis]; }
  bool operator==(const Coordinates&) const = default;
};

/// A voxel, counted from 0 in the order of the file. i runs fastest in memory.
using Index = Coordinates<std::int64_t, struct IndexTag>;
/// A position in voxels. Whole numbers are voxel centres.
using ContinuousIndex = Coordinates<double, struct ContinuousIndexTag>;
/// A physical position: LPS in millimetres for medical images.
using Point = Coordinates<double, struct PointTag>;

ContinuousIndex toContinuous(const Index& index);
Index nearestVoxel(const ContinuousIndex& position);

/// The voxels from `begin` up to, but not including, `end`.
struct Region {
  Index begin;
  Index end;

  [[nodiscard]] Size size() const;
  [[nodiscard]] std::int64_t voxelCount() const;
  [[nodiscard]] bool contains(const Index& index) const;
  [[nodiscard]] Region intersection(const Region& other) const;
  bool operator==(const Region&) const = default;
};

/// Calls `visit(index)` for each voxel of the region, in memory order.
template <class Visit>
void forEachVoxel(const Region& region, Visit visit) {
  for (std::int64_t k = region.begin[2]; k < region.end[2]; ++k) {
    for (std::int64_t j = region.begin[1]; j < region.end[1]; ++j) {
      for (std::int64_t i = region.begin[0]; i < region.end[0]; ++i) visit(Index{i, j, k});
    }
  }
}

/// Where a grid lies: point = origin + direction · (spacing × index).
struct Geometry {
  Size size{1, 1, 1};
  std::array<double, 3> spacing{1, 1, 1};
  Point origin;  ///< The centre of voxel (0, 0, 0).
  /// Row-major, with the unit axes in its columns. Orthonormal, perhaps mirrored.
  std::array<double, 9> direction{1, 0, 0, 0, 1, 0, 0, 0, 1};
  bool spacingKnown = true;      ///< If not, the spacing is 1 and lengths are in pixels.
  bool orientationKnown = true;  ///< If not, origin and direction say nothing about anatomy.

  [[nodiscard]] bool is2d() const { return size[2] == 1; }
  [[nodiscard]] std::int64_t voxelCount() const { return size[0] * size[1] * size[2]; }
  [[nodiscard]] Region region() const { return {{}, {size}}; }
  [[nodiscard]] bool contains(const Index& index) const { return region().contains(index); }
  [[nodiscard]] std::int64_t offset(const Index& index) const {
    return index[0] + size[0] * (index[1] + size[1] * index[2]);
  }

  /// A voxel's volume, or a pixel's area in 2D.
  [[nodiscard]] double voxelVolume() const;
  /// The smallest spacing among the axes that have more than one voxel.
  [[nodiscard]] double finestSpacing() const;
  /// "mm", or "px" where the spacing is unknown.
  [[nodiscard]] std::string_view lengthUnit() const { return spacingKnown ? "mm" : "px"; }
  /// Whether the axes are left-handed.
  [[nodiscard]] bool mirrored() const;

  [[nodiscard]] Point toPoint(const ContinuousIndex& position) const;
  [[nodiscard]] ContinuousIndex toIndex(const Point& point) const;
  /// The grid of a part of this one.
  [[nodiscard]] Geometry cropped(const Region& part) const;
  /// Whether both have the same size, and every voxel lies within `tolerance` voxels of its counterpart.
  [[nodiscard]] bool sameGrid(const Geometry& other, double tolerance = 1e-2) const;
};

}  // namespace isofront
