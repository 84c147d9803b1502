#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "core/image/geometry.h"

namespace isofront {

/// The affine map from the voxels of one grid to positions in another.
struct GridMap {
  GridMap(const Geometry& from, const Geometry& to) : start(to.toIndex(from.origin)) {
    for (int axis = 0; axis < 3; ++axis) {
      ContinuousIndex unit;
      unit[axis] = 1;
      const ContinuousIndex there = to.toIndex(from.toPoint(unit));
      for (int row = 0; row < 3; ++row) steps[axis][row] = there[row] - start[row];
    }
  }

  ContinuousIndex operator()(const Index& index) const {
    ContinuousIndex position = start;
    for (int axis = 0; axis < 3; ++axis) {
      for (int row = 0; row < 3; ++row) position[row] += steps[axis][row] * static_cast<double>(index[axis]);
    }
    return position;
  }

  ContinuousIndex start;
  std::array<ContinuousIndex, 3> steps;
};

/// As `snap`, it leaves nothing to interpolate.
inline constexpr double kToNearestVoxel = 0.5;

/// Linear interpolation, with NaN beyond the voxels. A coordinate within `snap` of a centre counts as on it.
template <class T>
double valueBetween(std::span<const T> voxels, const Size& size, const ContinuousIndex& position,
                    double snap) {
  std::int64_t offset = 0;
  std::int64_t stride = 1;
  std::array<std::int64_t, 3> step{};
  std::array<double, 3> weight{};
  for (int axis = 0; axis < 3; ++axis) {
    const auto last = static_cast<double>(size[axis] - 1);
    if (!(position[axis] >= -0.5 && position[axis] <= last + 0.5)) return NAN;
    const double within = std::clamp(position[axis], 0.0, last);
    const auto low = static_cast<std::int64_t>(within + snap);
    weight[axis] = within - static_cast<double>(low);
    step[axis] = weight[axis] > snap ? stride : 0;
    offset += low * stride;
    stride *= size[axis];
  }
  // A neighbour without weight is not read: it may be NaN, or lie beyond the image.
  const auto mix = [&](int axis, std::int64_t first, auto at) {
    const double near = at(first);
    return step[axis] == 0 ? near : near + weight[axis] * (at(first + step[axis]) - near);
  };
  const auto voxel = [&](std::int64_t at) { return static_cast<double>(voxels[at]); };
  const auto row = [&](std::int64_t at) { return mix(0, at, voxel); };
  return mix(2, offset, [&](std::int64_t at) { return mix(1, at, row); });
}

}  // namespace isofront
