#pragma once

#include "core/compute/device.h"

namespace isofront::bench {

/// The speckle filters on the device, and as commands beside Orfeo Toolbox where that is installed.
void benchDespeckling(Device& device);
/// Agreement with the labels of the Sen1Floods11 chips.
void benchWaterAccuracy(Device& device);
void benchWaterSpeed(Device& device);
/// The commands on two generated scenes of Sentinel-1's size, which take 1.7 GB of temporary files.
void benchWholeScene(Device& device);

}  // namespace isofront::bench
