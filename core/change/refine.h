#pragma once

#include "core/base/progress.h"
#include "core/change/statistics.h"
#include "core/compute/device.h"

namespace isofront::change {

/// A refined class depends on the pixels within about this many.
inline constexpr int kRefineReach = 11;

/// Lets the level set move the outlines of a tile's classes by a few pixels, drawn by the levels of its
/// Field.
void refineClasses(Device& device, const Image& levels, const Thresholds& thresholds, double smoothness,
                   Image& classes, const Progress& progress);

}  // namespace isofront::change
