#pragma once

#include "core/image/label_set.h"

namespace isofront {

// Moving data to another grid by physical position. Data that lie on that grid already are shared, not
// copied.

/// Linear interpolation, as float32, with NaN beyond the source. Grids whose voxels coincide keep their
/// values.
Image placeImage(const Image& image, const Geometry& grid);

/// Each voxel of the grid takes the source voxel that holds its centre.
SparseMask placeVoxels(const SparseMask& voxels, const Geometry& grid);

/// Like placeVoxels(), with warnings where labels were resampled, or cut off by the edge of the grid.
/// Where either grid has no known orientation, there is no position to go by: grids of one size are matched
/// by index, and others are refused. Throws Error also if the labels lie wholly beyond the grid.
LabelSet placeLabels(const LabelSet& labels, const Geometry& grid, Warnings& warnings);

/// The region of `to` that holds every voxel whose centre may lie within a region of `from`. It is not cut to
/// `to`.
Region coveringRegion(const Geometry& from, const Region& region, const Geometry& to);

}  // namespace isofront
