#pragma once

#include <cstdint>
#include <vector>

#include "core/compute/device_image.h"

namespace isofront {

/// Which voxels touch: those that share a face (4 neighbours in 2D, 6 in 3D), or any corner (8 and 26).
enum class Connectivity { Faces, Corners };

struct Components {
  /// uint32: 0 outside, else 1 to `count`, in the memory order of each component's first voxel.
  DeviceImage labels;
  std::int64_t count = 0;
};

/// The connected components of the voxels that are not 0 in a uint8 mask.
Components connectedComponents(Device& device, const DeviceImage& mask, Connectivity connectivity);

/// The voxels in each component: that of label n is at n - 1.
std::vector<std::int64_t> componentSizes(Device& device, const Components& components);

/// In a uint8 image of 0, 1 (strong) and 2 (weak), sets to 1 the weak voxels that are joined to a strong one,
/// through corners and over any distance, and the other weak ones to 0.
void resolveHysteresis(Device& device, const DeviceImage& classes);

}  // namespace isofront
