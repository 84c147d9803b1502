#pragma once

#include "core/image/geometry.h"

namespace isofront {

/// With `margin` more voxels on both sides along each axis. It may reach beyond the grid.
inline Region grown(Region region, const Size& margin) {
  for (int axis = 0; axis < 3; ++axis) {
    region.begin[axis] -= margin[axis];
    region.end[axis] += margin[axis];
  }
  return region;
}

inline Region grown(const Region& region, std::int64_t margin) {
  return grown(region, {margin, margin, margin});
}

/// Where a voxel lies among those of a region, i fastest.
inline std::int64_t offsetIn(const Region& region, const Index& voxel) {
  const auto from = [&](int axis) { return voxel[axis] - region.begin[axis]; };
  return from(0) +
         (region.end[0] - region.begin[0]) * (from(1) + (region.end[1] - region.begin[1]) * from(2));
}

/// One slice of a region, across `axis`.
inline Region sliceOf(Region region, int axis, std::int64_t slice) {
  region.begin[axis] = slice;
  region.end[axis] = slice + 1;
  return region;
}

}  // namespace isofront
