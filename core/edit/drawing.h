#pragma once

#include <optional>
#include <vector>

#include "core/image/sparse_mask.h"

// The voxels that a hand draws. Positions may lie beyond the grid.

namespace isofront {

struct Brush {
  double radius = 0;            ///< A length.
  std::optional<int> flatAxis;  ///< A disc lies in one slice across this axis. Without it, a ball.
  double leastReach = 0.5;      ///< In voxels along each axis, however thick they are.
};

/// The voxels that a brush covers on its way. They include a gapless line under its centre.
SparseMask strokeOf(const Geometry& geometry, const ContinuousIndex& from, const ContinuousIndex& to,
                    const Brush& brush);

/// The voxels of a set for which `test(index)` holds.
template <class Test>
SparseMask voxelsWhere(const SparseMask& voxels, Test test) {
  SparseMask::Builder builder(voxels.geometry());
  voxels.forEachRun(voxels.bounds(), [&](const Index& first, std::int64_t length) {
    for (std::int64_t from = 0, to = 0; from < length; from = ++to) {
      while (to < length && test(Index{first[0] + to, first[1], first[2]})) ++to;
      if (to > from) builder.addRun({first[0] + from, first[1], first[2]}, to - from);
    }
  });
  return builder.finish();
}

}  // namespace isofront
