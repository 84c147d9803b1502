#pragma once

#include "core/filters/job.h"

namespace isofront {

/// What is made of a Gaussian's convolutions.
enum class GaussianResult { Blur, GradientMagnitude, Laplacian, Roberts };

struct Gaussian {
  double sigma = 0;  ///< In the image's unit; above 0.
  GaussianResult result = GaussianResult::Blur;
  bool sliceBySlice = false;  ///< Required for Roberts.

  /// The order of the derivatives that it takes.
  [[nodiscard]] int order() const {
    return result == GaussianResult::GradientMagnitude ? 1 : result == GaussianResult::Laplacian ? 2 : 0;
  }
  [[nodiscard]] int axes(const Geometry& geometry) const { return sliceBySlice || geometry.is2d() ? 2 : 3; }
};

/// The blur averages the voxels that have data. For derivatives, that average first fills the others.
DeviceImage applyGaussian(const FilterJob& job, const DeviceImage& image, const Gaussian& gaussian);

/// The blur, or for a sigma of 0 the image itself.
DeviceImage blurred(const FilterJob& job, const DeviceImage& image, double sigma, bool sliceBySlice = false);

/// What a Gaussian reads, and then a window of `reach`.
Size gaussianMargin(const Geometry& geometry, double sigma, std::int64_t reach, bool sliceBySlice = false);

/// The convolutions, for sigmas up to kWidestDirectSigma voxels. Sets the int in `spoiled`, unless that is
/// empty, if a result is not finite.
DeviceImage convolveDirectly(const FilterJob& job, const DeviceImage& image, const Gaussian& gaussian,
                             const Buffer& spoiled);

/// The convolutions for any sigma, at a cost that does not grow with it. Not for Roberts or missing data.
DeviceImage convolveCoarsely(const FilterJob& job, const DeviceImage& image, const Gaussian& gaussian);

}  // namespace isofront
