#pragma once

#include "core/io/medical/placement.h"

namespace isofront::medical {

/// Puts `parts`, which lie as `placement` says, on an orthonormal and evenly spaced grid. Returns whether
/// that took resampling, which adds a warning. The pixel type stays.
///
/// The grid keeps the slices' orientation and covers all of them. Interpolation is linear, or by the nearest
/// voxel for `labels` and for images of few distinct values. Voxels that no slice covers take the lowest
/// value, or 0 for labels.
bool putOnTrueGrid(std::vector<Image>& parts, const StoredPlacement& placement, bool labels,
                   Warnings& warnings, const Progress& progress);

}  // namespace isofront::medical
