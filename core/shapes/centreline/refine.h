#pragma once

#include "core/compute/device_image.h"
#include "core/shapes/centreline/graph.h"

namespace isofront::shapes {

/// Takes chains off the voxel grid: smooths them, centres them in the mask of 0 and 1, measures their radii,
/// and carries free ends on to the end of the tube. Junctions stay where they are.
void refineChains(Device& device, const DeviceImage& mask, std::vector<Chain>& chains);

}  // namespace isofront::shapes
