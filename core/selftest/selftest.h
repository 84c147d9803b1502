#pragma once

#include <string>
#include <vector>

#include "core/base/parameters.h"
#include "core/base/progress.h"
#include "core/compute/device.h"
#include "core/selftest/phantom.h"

namespace isofront {

/// One phantom, segmented with one model.
struct DeviceCheck {
  std::string name;
  PhantomScore score;
  std::int64_t voxels = 0;  ///< Inside the front.
  double seconds = 0;       ///< Of seeding and solving, with the kernels built.
  std::string fault;        ///< Why the check failed, as a sentence. Empty if it passed.

  [[nodiscard]] bool passed() const { return fault.empty(); }
  [[nodiscard]] double voxelsPerSecond() const { return seconds > 0 ? voxels / seconds : 0; }
};

/// Segments a phantom twice. The check passes if the front settles on the known answer, and on the same
/// voxels both times. A failure of the driver fails the check, and is not thrown.
DeviceCheck checkPhantom(Device& device, const Phantom& phantom, const Parameters& parameters,
                         const Progress& progress = {});

/// Checks the most used models, in 3D and 2D.
std::vector<DeviceCheck> checkDevice(Device& device, const Progress& progress = {});

/// What to tell the user whose device failed a check.
inline constexpr const char* kFailedCheckAdvice =
    "Do not trust this device's results. Update its driver, or choose another device.";

}  // namespace isofront
