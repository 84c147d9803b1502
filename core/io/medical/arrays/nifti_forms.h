#pragma once

// NIfTI's two ways to place a grid, as nifti1.h defines them.

#include "core/io/medical/contents.h"

namespace isofront::medical {

/// By the sform, else the qform, else the spacing alone. Warns where the two forms disagree.
StoredPlacement placementOf(const NiftiForms& forms, const Size& size, Warnings& warnings);

/// Both forms for a grid, or neither where its orientation is unknown.
NiftiForms formsOf(const Geometry& grid);

/// NIfTI's code for each pixel type, in the order of PixelType.
constexpr std::array<int, 8> kNiftiTypeCodes = {2, 256, 512, 4, 768, 8, 16, 64};

}  // namespace isofront::medical
