#pragma once

#include "core/compute/device.h"
#include "core/scene/scene.h"

namespace isofront {

/// The levels in dB below which a blurred pixel is water.
struct WaterThresholds {
  double first = 0;
  std::optional<double> coPolarised;  ///< Nothing where that band is not to be used.
};

/// Fixed levels for a calibrated scene. For any other, the level between the modes of those windows that have
/// two; throws Error if there are none, or if the scene has no data.
WaterThresholds chooseWaterThresholds(Device& device, const Scene& band, const Scene* coPolarised,
                                      Warnings& warnings);

/// What is thrown for a scene of which no pixel holds data.
[[noreturn]] void failWithoutData(const Scene& scene);

}  // namespace isofront
