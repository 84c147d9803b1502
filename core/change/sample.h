#pragma once

#include "core/change/change.h"
#include "core/change/field.h"
#include "core/change/gather.h"

namespace isofront::change {

/// Windows from all over a pair, whatever its tiles, for the statistics that are needed before any tile.
struct Sample {
  Windows windows;
  Buffer before;
  Buffer after;
  std::vector<float> beforeAmplitudes;  ///< NaN where either image has no data.
  std::vector<float> afterAmplitudes;

  [[nodiscard]] Field ratios(Job& job, const RatioRule& rule) const {
    return logRatio(job, before, after, windows.stacked(), rule);
  }
};

/// About `across`² windows of `edge` pixels a side; closer together where few have data in both images.
/// Throws Error if none has.
Sample takeSample(Job& job, const ScenePair& pair, std::int32_t edge, std::int64_t across,
                  const Progress& progress);

/// The mean amplitudes of the earlier and the later image.
std::array<double, 2> meanAmplitudes(const Sample& sample);

/// Roughly the ratio of unchanged ground, from the means of blocks.
double estimateGain(const Sample& sample);

/// The standard deviation that speckle gives the ratio: from the median difference between pixels that are
/// too far apart to share speckle, and too near to differ often in change.
double estimateSpeckle(Job& job, const Sample& sample, const RatioRule& rule);

}  // namespace isofront::change
