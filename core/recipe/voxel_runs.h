#pragma once

#include <string>
#include <string_view>

#include "core/image/sparse_mask.h"

namespace isofront {

/// A set of voxels as text: counts of voxels in the order of the file, by turns outside and inside, with
/// spaces between. The last count is of voxels inside.
std::string runsText(const SparseMask& voxels);

/// Throws Error if the text is malformed or runs past the grid.
SparseMask parseRuns(std::string_view text, const Geometry& grid);

}  // namespace isofront
