#pragma once

#include "core/compute/device.h"
#include "core/scene/scene.h"

namespace isofront {

/// By how many dB water is brighter in VV than in VH.
inline constexpr double kCoPolarisedRise = 7;

/// The level in dB below which a blurred pixel is water. It is fixed for a calibrated scene. For any other it
/// lies between the modes of those windows that have two; throws Error if there are none, or if the scene has
/// no data.
double chooseWaterThreshold(Device& device, const Scene& band, Warnings& warnings);

/// What is thrown for a scene of which no pixel holds data.
[[noreturn]] void failWithoutData(const Scene& scene);

}  // namespace isofront
