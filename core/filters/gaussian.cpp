#include "core/filters/gaussian.h"

#include <fmt/format.h>

#include "core/compute/reduce.h"
#include "core/filters/edges.h"
#include "core/filters/gaussian_taps.h"
#include "core/filters/stencil.h"

namespace isofront {
namespace {

/// The largest sigma in voxels among the axes that are blurred.
double widestSigma(const Geometry& geometry, const Gaussian& gaussian) {
  constexpr double kLimit = 1e5;
  double widest = 0;
  for (int axis = 0; axis < gaussian.axes(geometry); ++axis) {
    widest = std::max(widest, gaussian.sigma / geometry.spacing[axis]);
  }
  if (widest > kLimit) {
    throw UsageError(fmt::format("A sigma of {:g} {} spans more than {:g} voxels. Choose a smaller one.",
                                 gaussian.sigma, geometry.lengthUnit(), kLimit));
  }
  return widest;
}

DeviceImage convolve(const FilterJob& job, const DeviceImage& image, const Gaussian& gaussian) {
  return widestSigma(image.geometry, gaussian) > kWidestDirectSigma
             ? convolveCoarsely(job, image, gaussian)
             : convolveDirectly(job, image, gaussian, {});
}

/// Normalised convolution: the blur of the data over the blur of where they are.
DeviceImage convolveRoundGaps(const FilterJob& job, const DeviceImage& image, const Gaussian& gaussian) {
  Device& device = job.device;
  const Gaussian blur{.sigma = gaussian.sigma, .sliceBySlice = gaussian.sliceBySlice};
  const auto withBlurs = [&](const std::string& expression) {
    return applyPointwise(
        device, expression,
        {image, convolve(job.part(0, 3), applyPointwise(device, "isData(a) ? a : 0.0f", {image}), blur),
         convolve(job.part(1, 3), applyPointwise(device, "isData(a) ? (floatv)1 : 0.0f", {image}), blur)});
  };
  if (gaussian.result == GaussianResult::Blur) return withBlurs("isData(a) ? b / c : NAN");
  const DeviceImage filled = withBlurs("isData(a) ? a : c > 0 ? b / c : 0.0f");
  return applyPointwise(device, "isData(a) ? b : NAN", {image, convolve(job.part(2, 3), filled, gaussian)});
}

}  // namespace

DeviceImage applyGaussian(const FilterJob& job, const DeviceImage& image, const Gaussian& gaussian) {
  const bool mayHaveGaps = image.type == PixelType::Float32;
  const bool direct = widestSigma(image.geometry, gaussian) <= kWidestDirectSigma;
  if (direct) {
    // Most images have no gaps, and finding that out on the way costs nothing.
    const Buffer spoiled = mayHaveGaps ? job.device.allocate(sizeof(std::int32_t)) : Buffer();
    spoiled.fill<std::int32_t>(0);
    DeviceImage result = convolveDirectly(job, image, gaussian, spoiled);
    if (!mayHaveGaps || spoiled.read<std::int32_t>(1)[0] == 0) return result;
  }
  if (gaussian.result == GaussianResult::Roberts) {
    return applyStencil(job.part(1, 2), blurred(job.part(0, 2), image, gaussian.sigma, true),
                        robertsStencil());
  }
  const bool gaps =
      direct || (mayHaveGaps && summarise(job.device, image).count < image.geometry.voxelCount());
  return gaps ? convolveRoundGaps(job, image, gaussian) : convolveCoarsely(job, image, gaussian);
}

DeviceImage blurred(const FilterJob& job, const DeviceImage& image, double sigma, bool sliceBySlice) {
  return sigma > 0 ? applyGaussian(job, image, {.sigma = sigma, .sliceBySlice = sliceBySlice}) : image;
}

Size gaussianMargin(const Geometry& geometry, double sigma, std::int64_t reach, bool sliceBySlice) {
  Size margin = windowMargin(geometry, reach, sliceBySlice);
  const int axes = Gaussian{.sliceBySlice = sliceBySlice}.axes(geometry);
  for (int axis = 0; axis < axes && sigma > 0; ++axis)
    margin[axis] += gaussianRadius(sigma / geometry.spacing[axis]);
  return margin;
}

}  // namespace isofront
