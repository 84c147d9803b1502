#pragma once

#include <array>
#include <vector>

#include "core/base/progress.h"
#include "core/image/image.h"
#include "core/image/vector.h"

namespace isofront::medical {

/// Where a file says that its voxels lie, which need not be a true grid.
struct StoredPlacement {
  Size size{1, 1, 1};
  /// From a voxel to its neighbour along i, j and k.
  std::array<Vector, 3> steps{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Vector origin;
  /// The first voxel of each slice, in order along the normal, where the file states each. Else empty.
  std::vector<Vector> slices;
  bool spacingKnown = false;
  bool orientationKnown = false;

  /// Scales the steps. A spacing that is not a positive number counts as 1; if the first is such, as unknown.
  void setSpacing(const std::array<double, 3>& spacing);
  /// Scales the steps and the origin, for a file in another unit.
  void scale(double millimetresPerUnit);
  /// Whether all numbers are finite and the axes span a volume (an area, for one slice).
  [[nodiscard]] bool valid() const;
  /// The orthonormal grid of the same size that shares the first slice's plane.
  [[nodiscard]] Geometry nominalGrid() const;
};

/// From a voxel to its neighbour.
inline Vector stepOf(const Geometry& grid, int axis) {
  return axisOf(grid, axis) * grid.spacing[axis];
}

/// Whether the grid lies in the plane z = 0, so that a header with two axes describes it fully.
bool isFlat(const Geometry& grid);

/// Millimetres in a unit of length as files spell it, or 0 for any other word.
double millimetresIn(std::string_view unit);

}  // namespace isofront::medical
