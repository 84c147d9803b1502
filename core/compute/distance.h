#pragma once

#include "core/compute/device_image.h"

namespace isofront {

/// Which voxels of a mask a distance is measured to.
enum class DistanceTo { Inside, Outside };

/// The exact Euclidean distance, in the image's unit, from each voxel's centre to the centre of the nearest
/// voxel that is inside (not 0) or outside (0) the uint8 `mask`. The result is float32: 0 on those voxels,
/// and infinite everywhere if there are none. The image's border is not a boundary.
DeviceImage distanceTransform(Device& device, const DeviceImage& mask, DistanceTo target);

}  // namespace isofront
