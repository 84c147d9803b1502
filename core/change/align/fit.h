#pragma once

#include "core/change/gather.h"

namespace isofront::change {

/// Lengths are in the earlier image's pixels.
struct PatchFit {
  Affine toAfter;
  Region overlap;
  std::int64_t patches = 0;
  double correlation = 0;  ///< The patches' mean.
  /// How surely the correlation peaks here, along the direction in which it does so least: a standard score.
  double certainty = 0;
  double residual = 0;
  double error = INFINITY;
};

/// Improves a fit that is within about three of the patches' pixels, each the mean of `step`², by maximising
/// the patches' summed correlation. Unlike a fit to each one's own peak, this also gains from patches that
/// are mostly speckle or show a straight edge. It adds shear only where the data demand it.
PatchFit fitPatches(Job& job, const Scene& before, const Scene& after, const Affine& start,
                    std::int64_t step);

}  // namespace isofront::change
