#pragma once

#include "core/change/align/likeness.h"

namespace isofront::change {

/// Lengths are in the earlier image's pixels.
struct DenseFit {
  Affine toAfter;
  double significance = 0;  ///< See significanceOf().
  double correlation = 0;   ///< At the level with the highest score.
  /// The median distance to their own peaks of the third of the patches whose peaks are sharpest.
  double residual = 0;
  std::int64_t patches = 0;
  double error = INFINITY;  ///< The standard error in the worst corner. Infinite where there is no peak.
  std::vector<PlanePoint> corners;  ///< Of the ground that the images share.

  /// The furthest that it puts one of those from where `other` does.
  [[nodiscard]] double distance(const Affine& other) const;
};

/// Improves a fit by maximising the correlation of all pixels at all levels, each part weighted by how well
/// the images agree round it. So changed ground and bare speckle count for little. It adds shear only where
/// the data demand it. `start` must be within about two pixels of a level at which the images are alike.
DenseFit fitDensely(Job& job, std::span<const Level> levels, const Affine& start, int mostRounds = 12);

}  // namespace isofront::change
