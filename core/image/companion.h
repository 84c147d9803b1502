#pragma once

#include <string_view>

#include "core/image/image.h"

namespace isofront {

// A companion is a second image of the same subject, such as a PET for a CT. `name` names it in errors.

/// The companion on its own grid, in the space of `grid`. Where either has no known orientation, there is no
/// position to go by: grids of one size are matched by index. Throws Error for others, and if the companion
/// lies wholly beyond the grid.
Image alignedTo(const Image& companion, const Geometry& grid, std::string_view name);

/// alignedTo(), then placeImage().
Image resampledTo(const Image& companion, const Geometry& grid, std::string_view name);

}  // namespace isofront
