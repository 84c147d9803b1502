#pragma once

#include "core/io/geo/resampling.h"
#include "core/scene/scene.h"

namespace isofront {

/// Whether two scenes match pixel for pixel: they have one size, and one place or either has none.
bool sameMapGrid(const SceneInfo& first, const SceneInfo& second);

/// The scene on the grid of `target`, in its own units, with no data where it does not reach. GDAL warps each
/// window as it is read; grids that differ by whole pixels keep their values. Throws Error if the two do not
/// overlap, or differ in size and are not both georeferenced.
ScenePointer warpedOnto(ScenePointer scene, const SceneInfo& target,
                        Resampling resampling = Resampling::Linear);

/// The scene on its own grid, without the detail that the larger pixels of `other` cannot show. Both must be
/// georeferenced, and overlap. If those pixels are not clearly larger, it stays as it is.
ScenePointer asCoarseAs(ScenePointer scene, const SceneInfo& other);

}  // namespace isofront
