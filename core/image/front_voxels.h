#pragma once

#include "core/image/front_snapshot.h"
#include "core/image/sparse_mask.h"

namespace isofront {

/// The voxels inside a front.
SparseMask voxelsOf(const FrontSnapshot& front);

/// A function that gives the snapshot's value at a voxel of the grid. The snapshot must outlive it.
inline auto valuesOf(const FrontSnapshot& front) {
  return [&blocks = front.blocks(), counts = front.blockCounts()](const Index& voxel) {
    constexpr auto kEdge = static_cast<std::uint64_t>(FrontSnapshot::kBlockEdge);
    const std::uint64_t i = voxel[0], j = voxel[1], k = voxel[2];
    const auto& block = blocks[i / kEdge + counts[0] * (j / kEdge + counts[1] * (k / kEdge))];
    return block ? block->values[i % kEdge + kEdge * (j % kEdge + kEdge * (k % kEdge))]
                 : FrontSnapshot::kFarOutside;
  };
}

}  // namespace isofront
