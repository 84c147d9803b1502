#pragma once

#include "core/base/progress.h"
#include "core/compute/device_image.h"
#include "core/filters/tuning.h"

namespace isofront {

/// What a filter runs with.
struct FilterJob {
  Device& device;
  const Tuning& tuning;
  Progress progress;

  /// Part `index` of `count` equal parts of this job.
  [[nodiscard]] FilterJob part(int index, int count) const {
    return {device, tuning, progress.stage(1.0 * index / count, (index + 1.0) / count)};
  }
  [[nodiscard]] LaunchShape shape(KernelFamily family, const Geometry& geometry) const {
    return tuning.shape(device, workloadOf(family, geometry));
  }
};

}  // namespace isofront
