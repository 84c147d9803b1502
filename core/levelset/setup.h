#pragma once

#include <optional>
#include <vector>

#include "core/image/mask.h"

namespace isofront {

/// A ball, or a disc in 2D.
struct Seed {
  Index centre;
  std::optional<double> radius;  ///< A length. By default, two of the finest voxels.
  int label = 0;  ///< Among competing fronts: 1 to 65535. By default its place in the list, from 1.

  bool operator==(const Seed&) const = default;
};

/// Where a run starts and what holds it back. Masks and the map lie on the image's grid, or are empty.
struct Setup {
  std::vector<Seed> seeds;
  std::vector<Seed> outside;  ///< These stay outside the front.
  std::optional<Region> box;  ///< The working box: the front and its statistics stay within it.
  Mask start;                 ///< Inside at time 0, as the seeds are.
  Mask barrier;               ///< Barriers and locked labels: these voxels stay outside the front.
  Image map;                  ///< What the map model follows, if not the image itself.
};

/// Throws UsageError, naming the cause, if the set-up gives no front or does not fit the grid.
void checkSetup(const Setup& setup, const Geometry& geometry);

/// The seed's radius, or the default.
double radiusOf(const Seed& seed, const Geometry& geometry);

/// The voxels of the image that lie within `distance` of a region along each axis.
Region widened(const Region& region, double distance, const Geometry& geometry);

/// The smallest region that holds what is inside a mask.
Region boundsOf(const Mask& mask);

}  // namespace isofront
