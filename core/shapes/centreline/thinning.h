#pragma once

#include "core/base/progress.h"
#include "core/compute/device_image.h"

namespace isofront {

/// The curve skeleton of the voxels that are not 0 in a uint8 mask, as 0 and 1 on the same grid.
///
/// It is a subset with the same 26-connected components, cavities and tunnels, and is its own skeleton.
/// Beyond the grid lies background. Every device gives the same voxels.
DeviceImage thin(Device& device, const DeviceImage& mask, const Progress& progress = {});

}  // namespace isofront
