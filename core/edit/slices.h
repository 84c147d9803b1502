#pragma once

#include "core/base/progress.h"
#include "core/compute/device.h"
#include "core/image/sparse_mask.h"

// Work on a set slice by slice. Slices are counted along `axis`.

namespace isofront {

/// The axis along which the set looks drawn in separate slices: that with the most lone slices, and then with
/// the most empty ones between.
int drawnAxis(const SparseMask& voxels);

/// Fills each run of empty slices with shapes that pass from the slice before to the slice after, by blending
/// their signed distances. A shape that has moved is carried along. No drawn slice changes.
SparseMask filledBetweenSlices(Device& device, const SparseMask& voxels, int axis,
                               const Progress& progress = {});

/// Adds what the outlines enclose in each slice, and so also fills tubes.
SparseMask withoutHolesInSlices(Device& device, const SparseMask& voxels, int axis);

}  // namespace isofront
