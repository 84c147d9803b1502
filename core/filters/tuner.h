#pragma once

#include <vector>

#include "core/base/progress.h"
#include "core/filters/tuning.h"

namespace isofront {

struct Trial {
  LaunchShape shape;
  double seconds = 0;
  std::string rejection;  ///< Why it cannot be used; empty if it can.
};

struct TunedWorkload {
  Workload workload;
  std::vector<Trial> trials;  ///< The default first.
  std::size_t winner = 0;
};

/// Times each candidate shape on a made-up image of the workload's size. A shape that fails, or whose result
/// differs from the default's in any bit, is rejected. Nothing is saved.
TunedWorkload tuneWorkload(Device& device, const Workload& workload, const Progress& progress = {});

/// Tunes the workloads and saves the winners as the device's tuning. Mostly building kernels, it takes a
/// minute or two. After a failure or Cancelled the earlier tuning stands.
std::vector<TunedWorkload> tuneDevice(Device& device, const std::vector<Workload>& workloads = allWorkloads(),
                                      const Progress& progress = {});

/// The fastest trial that was not rejected. The first stays unless another is clearly faster.
std::size_t fastestTrial(const std::vector<Trial>& trials);

}  // namespace isofront
