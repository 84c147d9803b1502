#pragma once

#include <optional>

#include "core/compute/device.h"
#include "core/image/sparse_mask.h"

namespace isofront {

/// From each border voxel of either set to the nearest of the other, between centres, in the grid's unit.
/// A border voxel has a face neighbour that is outside the set or, in an axis of several voxels, beyond the
/// grid.
struct SurfaceDistances {
  double hausdorff = 0;    ///< The largest.
  double hausdorff95 = 0;  ///< The larger of the two directions' 95th percentiles, linearly interpolated.
  double mean = 0;         ///< Over the border voxels of both.
};

struct Agreement {
  double dice = 0;                            ///< 1 where both are empty.
  std::optional<SurfaceDistances> distances;  ///< Nothing where either is empty.
};

/// The two must lie on one grid.
Agreement agreementOf(Device& device, const SparseMask& first, const SparseMask& second);

}  // namespace isofront
