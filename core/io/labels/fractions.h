#pragma once

#include "core/image/image.h"
#include "core/image/sparse_mask.h"

namespace isofront {

/// What an image that was given as labels holds, as far as its signs and fractions tell.
enum class ValueKind {
  Plain,          ///< Nothing is negative.
  WithNegatives,  ///< Whole numbers, some of them negative.
  Interpolated,   ///< Labels that were resampled with splines or a sinc, which ring around a background of 0.
  LevelSet,
};

ValueKind valueKindOf(const Image& image);

/// The voxels from one half up. Throws Error unless the mask that was interpolated held only 0 and 1.
SparseMask interpolatedMask(const Image& image);

}  // namespace isofront
