#pragma once

#include "core/io/mesh/mesh.h"

namespace isofront {

/// What core/io/mesh_vtk offers, under the symbol `isofrontVtkModule`.
struct VtkModule {
  /// The surface between the voxels that are 1 and those that are 0, in voxels, by flying edges. Each point
  /// lies halfway between two neighbours.
  Mesh (*contour)(const std::uint8_t* voxels, const std::array<std::int64_t, 3>& size);
};

/// Loads the module at the first call. Throws Error if it is not installed.
const VtkModule& vtkModule();

}  // namespace isofront
