#pragma once

#include <functional>
#include <vector>

#include "core/levelset/models/models.h"

namespace isofront::levelset {

/// What the structure looks like.
struct Appearance {
  double sigma = 0;  ///< The blur that the intensities below refer to.
  double lower = 0;
  double typical = 0;
  double upper = 0;
  double radius = 0;          ///< The median distance from the first seed to an edge.
  std::vector<Seed> strays;   ///< The seeds whose intensity lies beyond the window.
  std::vector<Seed> patches;  ///< Balls round those, which join the structure but carry it no further.
};

/// The volume that would be segmented with an appearance.
using VolumeOf = std::function<double(const Appearance&)>;

/// Learns from seeds that lie in the working box, of which there is at least one, and from the outside seeds.
/// Settles denoise, lower and upper. Throws UsageError if the thresholds are the wrong way round.
Appearance learnAppearance(const Problem& problem, const std::vector<Seed>& seeds, const VolumeOf& volumeOf);

}  // namespace isofront::levelset
