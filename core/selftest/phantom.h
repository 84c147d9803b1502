#pragma once

#include <functional>

#include "core/image/mask.h"

namespace isofront {

/// A noisy image of a known shape, beside a second one that is as bright and must be left out.
struct Phantom {
  Image image;
  Index seed;
  /// The known answer: the signed distance from the shape's surface, negative inside.
  std::function<double(const Index&)> depth;
};

/// A value between the phantoms' background and their shapes.
inline constexpr double kPhantomThreshold = 150;

/// A ball, on voxels that are not cubes.
Phantom ballPhantom();
/// A ring in 2D, round which two ends of a front must travel and merge.
Phantom ringPhantom();

/// How a mask compares with a phantom's known answer.
struct PhantomScore {
  double dice = 0;
  double worstError = 0;  ///< How far from the surface the furthest wrong voxel lies, in the coarsest voxels.

  [[nodiscard]] bool good() const { return dice >= 0.98 && worstError <= 1; }
};

PhantomScore compareWithAnswer(const Phantom& phantom, const Mask& mask);

}  // namespace isofront
