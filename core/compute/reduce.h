#pragma once

#include <cstdint>
#include <vector>

#include "core/compute/device_image.h"

namespace isofront {

/// Over the finite voxels. Without any, the other fields are NaN.
struct Summary {
  std::int64_t count = 0;
  double minimum = 0;
  double maximum = 0;
  double mean = 0;
  double deviation = 0;  ///< The population's standard deviation.
};

/// One pass on the device. Sums are taken in a fixed order, so the result is repeatable.
Summary summarise(Device& device, const DeviceImage& image);

/// Counts in `bins` (at most 4096) equal bins from `low` to `high`, both included. Other values are left out.
std::vector<std::int64_t> histogram(Device& device, const DeviceImage& image, double low, double high,
                                    int bins);

}  // namespace isofront
