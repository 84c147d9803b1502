#pragma once

#include <vector>

#include "core/base/progress.h"
#include "core/change/affine.h"
#include "core/change/job.h"
#include "core/scene/scene.h"

namespace isofront::change {

/// Windows of one size on the earlier image's grid.
struct Windows {
  std::vector<Index> corners;
  IntPair size;           ///< In their own pixels,
  std::int64_t step = 1;  ///< each of which is the mean of `step`² pixels.

  static Windows of(const Region& region) { return {{region.begin}, sizeOf(region)}; }
  /// For each, a window of another scene that holds all of it, where its pixels lie at `toScene`.
  [[nodiscard]] Windows placedIn(const Affine& toScene) const;
  /// The size of all, one below the other.
  [[nodiscard]] IntPair stacked() const {
    return {size.x, size.y * static_cast<std::int32_t>(corners.size())};
  }
};

struct Gathered {
  Buffer power;        ///< Floats, window after window. NaN is no data.
  double typical = 1;  ///< Roughly the median of the powers above 0.
};

/// The windows of a scene whose pixels lie at `toScene` of the earlier image's.
Gathered gather(Job& job, const Scene& scene, const Affine& toScene, const Windows& windows,
                const Progress& progress = {});

}  // namespace isofront::change
