#pragma once

#include <algorithm>
#include <functional>
#include <vector>

namespace isofront::bench {

/// Does its work once, and returns the seconds that count.
using Trial = std::function<double()>;

/// The median of each trial. They take turns, so that a busy machine slows them alike. Quick trials repeat
/// for a second, others three times, and none starts again after ten seconds.
inline std::vector<double> medianSeconds(const std::vector<Trial>& trials) {
  std::vector<std::vector<double>> samples(trials.size());
  double spent = 0;
  for (int round = 0; round < 31 && spent < (round < 3 ? 10 : 1); ++round) {
    for (std::size_t i = 0; i < trials.size(); ++i)
      spent += samples[i].emplace_back(trials[i]()) / static_cast<double>(trials.size());
  }
  std::vector<double> medians;
  for (std::vector<double>& seconds : samples) {
    std::ranges::sort(seconds);
    medians.push_back(seconds[(seconds.size() - 1) / 2]);
  }
  return medians;
}

}  // namespace isofront::bench
