#pragma once

#include <span>
#include <vector>

#include "core/change/align/detail.h"

namespace isofront::change {

/// The SIFT features of a scene's overview, with the scale space that they lie in.
struct Features {
  /// As in kernels/change/features.cl.
  struct Feature {
    float x, y, sigma, strength;
    std::int32_t level, width, height;
    float perPixel;
  };

  std::int64_t step = 1;  ///< The scene's pixels along one of the overview.
  std::vector<Feature> all;
  Buffer space;

  /// Those that stand out most from speckle: bright blobs and then dark ones, each by size.
  [[nodiscard]] Features strongest(std::size_t most) const;
};

Features findFeatures(Job& job, const Detail& overview);

struct FeatureFit {
  Affine toAfter;  ///< A similarity between the scenes' pixels.
  std::int64_t inliers = 0;
};

/// The similarity that most matches agree on, among those that turn by about one of the angles, in degrees.
/// Unrelated images give one too. The features must come from strongest().
FeatureFit fitFeatures(Job& job, const Features& before, const Features& after,
                       std::span<const double> angles);

}  // namespace isofront::change
