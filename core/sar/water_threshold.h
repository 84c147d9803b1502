#pragma once

#include "core/compute/device.h"
#include "core/scene/scene.h"

namespace isofront {

/// By how many dB water is brighter in VV than in VH.
inline constexpr double kCoPolarisedRise = 7;

/// The levels in dB below which a blurred pixel is water.
struct WaterThresholds {
  double date = 0;
  double before = 0;
};

/// For a calibrated scene the level follows from its polarisation and looks. For any other it lies between
/// the modes of those windows that have two, or else is the other date's, moved by their difference on land.
/// `before` is empty, or on the grid of `date`. Throws Error if neither way works, or if a scene has no data.
WaterThresholds chooseWaterThresholds(Device& device, const DateBands& date, const DateBands& before,
                                      Warnings& warnings);

/// What is thrown for a scene of which no pixel holds data.
[[noreturn]] void failWithoutData(const Scene& scene);

}  // namespace isofront
