#pragma once

#include "core/base/progress.h"
#include "core/compute/device.h"
#include "core/image/sparse_mask.h"

namespace isofront {

struct NeckCut {
  SparseMask discarded;
  /// The discarded voxels that touch kept ones, also by a corner. Empty where the two parts were apart
  /// already.
  SparseMask wall;
};

/// Divides a set between two of its voxels, at the narrowest place of every way from one to the other: a
/// watershed of the depth below the surface. Enclosed holes do not count as surface. What hangs on neither
/// part is kept. Throws UsageError if a voxel is outside the set, or if no neck lies between the two.
NeckCut cutAtNeck(Device& device, const SparseMask& voxels, const Index& keep, const Index& discard,
                  const Progress& progress = {});

}  // namespace isofront
