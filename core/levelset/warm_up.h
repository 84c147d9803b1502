#pragma once

#include <vector>

#include "core/base/parameters.h"
#include "core/compute/device.h"
#include "core/levelset/setup.h"

namespace isofront {

/// Builds the kernels that a run will need, by taking a step on a few voxels of the image. Drivers put off
/// part of their building until a kernel's first launch, so nothing less gets it done. Wrong settings are
/// left for the run itself to report.
void warmUpSolver(Device& device, const std::vector<Image>& channels, const Setup& setup,
                  const Parameters& parameters);

}  // namespace isofront
