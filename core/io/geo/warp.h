#pragma once

#include "core/scene/scene.h"

namespace isofront {

/// Whether two scenes match pixel for pixel: they have one size, and one place or either has none.
bool sameMapGrid(const SceneInfo& first, const SceneInfo& second);

enum class Resampling {
  Linear,  ///< In power.
  Nearest  ///< For labels, whose values stay as they are.
};

/// The scene on the grid of `target`, in its own units, with no data where it does not reach. GDAL warps each
/// window as it is read; grids that differ by whole pixels keep their values. Throws Error if the two do not
/// overlap, or differ in size and are not both georeferenced.
ScenePointer warpedOnto(ScenePointer scene, const SceneInfo& target,
                        Resampling resampling = Resampling::Linear);

}  // namespace isofront
