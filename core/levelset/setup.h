#pragma once

#include <optional>
#include <vector>

#include "core/image/mask.h"

namespace isofront {

/// A ball, or a disc in 2D.
struct Seed {
  Index centre;
  std::optional<double> radius;  ///< A length. By default, two of the finest voxels.

  bool operator==(const Seed&) const = default;
};

/// Where a run starts.
struct Setup {
  std::vector<Seed> seeds;
};

}  // namespace isofront
