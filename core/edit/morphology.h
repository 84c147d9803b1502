#pragma once

#include <vector>

#include "core/compute/device.h"
#include "core/image/sparse_mask.h"

// Changes of a set's shape. Lengths are in the grid's unit, and the edge of the grid is no surface.

namespace isofront {

/// Adds the voxels within `margin` of the set, between centres. A negative one takes away those that near to
/// the outside.
SparseMask withMargin(Device& device, const SparseMask& voxels, double margin);

/// Where the set, blurred with a Gaussian, is above one half.
SparseMask smoothed(Device& device, const SparseMask& voxels, double sigma);

/// Adds what the set encloses. Within a single slice, that is what its outlines enclose.
SparseMask withoutHoles(Device& device, const SparseMask& voxels);

/// The parts that share no face with each other and have at least `leastVoxels`, the largest first.
/// Gives no more than `most`.
std::vector<SparseMask> largestIslands(Device& device, const SparseMask& voxels, std::int64_t leastVoxels,
                                       std::size_t most);
/// Those parts as one set.
SparseMask withoutSmallIslands(Device& device, const SparseMask& voxels, std::int64_t leastVoxels);
/// The part that holds a voxel. Empty if the set does not.
SparseMask islandAt(Device& device, const SparseMask& voxels, const Index& voxel);

}  // namespace isofront
