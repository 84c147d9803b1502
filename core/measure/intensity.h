#pragma once

#include <optional>

#include "core/image/sparse_mask.h"

namespace isofront {

struct IntensityStatistics {
  std::int64_t voxels = 0;  ///< Those that hold a finite value. The others count for nothing.
  double mean = 0;
  double deviation = 0;  ///< The sample standard deviation; 0 for one voxel.
  double minimum = 0;
  double median = 0;
  double maximum = 0;
};

/// Of an image within voxels of its own grid. Nothing where none of them holds a value.
std::optional<IntensityStatistics> intensityStatistics(const Image& image, const SparseMask& voxels);

}  // namespace isofront
