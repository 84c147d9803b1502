#pragma once

#include <vector>

#include "core/image/sparse_mask.h"

namespace isofront {

/// The corners of a closed outline. They may lie beyond the grid.
using Ring = std::vector<ContinuousIndex>;

/// The voxels of one slice across `axis` whose centres lie within the rings, by the even-odd rule.
SparseMask polygonOf(const Geometry& geometry, int axis, std::int64_t slice, const std::vector<Ring>& rings);

}  // namespace isofront
