#include "core/image/geometry.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace isofront {

ContinuousIndex toContinuous(const Index& index) {
  return {static_cast<double>(index[0]), static_cast<double>(index[1]), static_cast<double>(index[2])};
}

Index nearestVoxel(const ContinuousIndex& position) {
  constexpr double kFar = 1e15;  // Outside any image, yet a valid integer.
  Index index;
  for (int axis = 0; axis < 3; ++axis) {
    index[axis] =
        static_cast<std::int64_t>(std::fmin(std::fmax(std::floor(position[axis] + 0.5), -kFar), kFar));
  }
  return index;
}

Size Region::size() const {
  Size extent{};
  for (int axis = 0; axis < 3; ++axis) extent[axis] = std::max<std::int64_t>(0, end[axis] - begin[axis]);
  return extent;
}

std::int64_t Region::voxelCount() const {
  const Size extent = size();
  return extent[0] * extent[1] * extent[2];
}

bool Region::contains(const Index& index) const {
  for (int axis = 0; axis < 3; ++axis) {
    if (index[axis] < begin[axis] || index[axis] >= end[axis]) return false;
  }
  return true;
}

Region Region::intersection(const Region& other) const {
  Region common;
  for (int axis = 0; axis < 3; ++axis) {
    common.begin[axis] = std::max(begin[axis], other.begin[axis]);
    common.end[axis] = std::max(common.begin[axis], std::min(end[axis], other.end[axis]));
  }
  return common;
}

double Geometry::voxelVolume() const {
  return spacing[0] * spacing[1] * (is2d() ? 1 : spacing[2]);
}

double Geometry::finestSpacing() const {
  double finest = std::numeric_limits<double>::infinity();
  for (int axis = 0; axis < 3; ++axis) {
    if (size[axis] > 1) finest = std::min(finest, spacing[axis]);
  }
  return std::isfinite(finest) ? finest : spacing[0];
}

bool Geometry::mirrored() const {
  const auto& d = direction;
  return d[0] * (d[4] * d[8] - d[5] * d[7]) - d[1] * (d[3] * d[8] - d[5] * d[6]) +
             d[2] * (d[3] * d[7] - d[4] * d[6]) <
         0;
}

Point Geometry::toPoint(const ContinuousIndex& position) const {
  Point point = origin;
  for (int row = 0; row < 3; ++row) {
    for (int axis = 0; axis < 3; ++axis)
      point[row] += direction[3 * row + axis] * spacing[axis] * position[axis];
  }
  return point;
}

ContinuousIndex Geometry::toIndex(const Point& point) const {
  ContinuousIndex position;
  for (int axis = 0; axis < 3; ++axis) {
    for (int row = 0; row < 3; ++row) {
      position[axis] += direction[3 * row + axis] * (point[row] - origin[row]) / spacing[axis];
    }
  }
  return position;
}

Geometry Geometry::cropped(const Region& part) const {
  Geometry grid = *this;
  grid.size = part.size();
  grid.origin = toPoint(toContinuous(part.begin));
  return grid;
}

bool Geometry::sameGrid(const Geometry& other, double tolerance) const {
  bool same = size == other.size;
  forEachVoxel({{}, {2, 2, 2}}, [&](const Index& side) {
    const ContinuousIndex corner =
        toContinuous({side[0] * (size[0] - 1), side[1] * (size[1] - 1), side[2] * (size[2] - 1)});
    const ContinuousIndex there = other.toIndex(toPoint(corner));
    for (int axis = 0; axis < 3; ++axis) same = same && std::abs(there[axis] - corner[axis]) <= tolerance;
  });
  return same;
}

}  // namespace isofront
