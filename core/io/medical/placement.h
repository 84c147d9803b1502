#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "core/base/progress.h"
#include "core/image/image.h"

namespace isofront::medical {

/// A position or a step in LPS millimetres.
struct Vector {
  double x = 0;
  double y = 0;
  double z = 0;

  Vector operator+(const Vector& other) const { return {x + other.x, y + other.y, z + other.z}; }
  Vector operator-(const Vector& other) const { return {x - other.x, y - other.y, z - other.z}; }
  Vector operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
  [[nodiscard]] double dot(const Vector& other) const { return x * other.x + y * other.y + z * other.z; }
  [[nodiscard]] Vector cross(const Vector& other) const {
    return {y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x};
  }
  [[nodiscard]] double length() const { return std::sqrt(dot(*this)); }
  [[nodiscard]] Vector unit() const { return *this * (1 / length()); }
  /// From RAS to LPS, or back.
  [[nodiscard]] Vector turned() const { return {-x, -y, z}; }
};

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

Vector originOf(const Geometry& grid);
Vector axisOf(const Geometry& grid, int axis);
inline Vector stepOf(const Geometry& grid, int axis) {
  return axisOf(grid, axis) * grid.spacing[axis];
}

/// Whether the grid lies in the plane z = 0, so that a header with two axes describes it fully.
bool isFlat(const Geometry& grid);

/// Millimetres in a unit of length as files spell it, or 0 for any other word.
double millimetresIn(std::string_view unit);

}  // namespace isofront::medical
