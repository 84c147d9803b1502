#pragma once

#include <optional>

#include "core/base/parameters.h"
#include "core/base/progress.h"
#include "core/compute/device.h"
#include "core/image/polyline.h"
#include "core/image/sparse_mask.h"
#include "core/measure/measure_table.h"

namespace isofront {

namespace centreline_setting {

inline constexpr Parameter kPrune{
    .name = "prune",
    .label = "Prune",
    .minimum = 0,
    .maximum = 20,
    .standard = 1,
    .help = "Drop side branches that stick out of their parent by less than this many of its radii."};

}  // namespace centreline_setting

/// The centreline between two nodes, each a free end or a junction. Lengths are in the image's unit.
struct Branch {
  Polyline line;
  std::array<int, 2> nodes{};  ///< From 1. Branches that meet share a number, and a ring has one twice.
  double length = 0;
  double meanRadius = 0;  ///< Weighted by length.
  double leastRadius = 0;
  double greatestRadius = 0;
  std::optional<double> tortuosity;  ///< The length over the distance between the ends. None for a ring.
};

struct Centrelines {
  std::vector<Branch> branches;  ///< The longest first.
  std::int64_t junctions = 0;
  std::int64_t ends = 0;
  std::int64_t skeletonVoxels = 0;  ///< Before pruning.

  [[nodiscard]] double length() const;
  [[nodiscard]] std::vector<Polyline> lines() const;
};

/// Throws Error, which says so, where the mask has no voxel.
void requireVoxelsToThin(const SparseMask& mask);

/// The pruned, smooth centrelines of a mask. Throws Error if it is empty, or so round that it thins to
/// points or a stub.
Centrelines findCentrelines(Device& device, const SparseMask& mask, const Parameters& parameters = {},
                            const Progress& progress = {});

/// One row for each branch. `grid` is that of the mask.
MeasureTable tabulate(const Centrelines& centrelines, const Geometry& grid);

}  // namespace isofront
