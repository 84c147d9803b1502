#include <algorithm>
#include <bit>

#include "core/filters/gaussian.h"
#include "core/filters/gaussian_taps.h"
#include "core/filters/tiling.h"

namespace isofront {
namespace {

constexpr int kCacheLineFloats = 16;

/// The Taps of kernels/filters/convolution.cl.
struct Taps {
  static constexpr int kMost = 33;
  std::int32_t radius = 0;
  std::array<float, kMost> smooth{};
  std::array<float, kMost> derived{};
};

Taps tapsAlong(const Geometry& geometry, int axis, const Gaussian& gaussian) {
  const double spacing = geometry.spacing[axis], sigma = gaussian.sigma / spacing;
  Taps taps{.radius = static_cast<std::int32_t>(gaussianRadius(sigma))};
  const auto smooth = gaussianTaps(sigma, taps.radius, 0),
             derived = gaussianTaps(sigma, taps.radius, gaussian.order());
  for (int k = 0; k <= taps.radius; ++k) {
    taps.smooth.at(k) = static_cast<float>(smooth[k]);
    taps.derived.at(k) =
        static_cast<float>(derived[k] / (gaussian.order() == 2 ? spacing * spacing : spacing));
  }
  return taps;
}

/// A GPU needs unrolled loops. Rounding the radius up keeps the programs few.
int compiledRadius(int radius) {
  return static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(radius, 2))));
}

/// A CPU reads whole cache lines, because rows a power of two apart push each other out of the first cache.
int convolutionLanes(const Device& device, const Tiling& tiling) {
  return device.shape() == KernelShape::Cpu && tiling.width() >= kCacheLineFloats ? kCacheLineFloats : 1;
}

ProgramSource convolutionProgram(const Device& device, const Tiling& tiling, PixelType input,
                                 const Gaussian& gaussian, int radius, const std::string& file) {
  ProgramSource source = tiling.program(input, {"convolution.cl", "roberts.cl", file});
  source.defines["LANES"] = std::to_string(convolutionLanes(device, tiling));
  source.defines["ORDER"] = std::to_string(gaussian.order());
  source.defines["ROBERTS"] = gaussian.result == GaussianResult::Roberts ? "1" : "0";
  if (device.shape() == KernelShape::Gpu) source.defines["RADIUS"] = std::to_string(compiledRadius(radius));
  return source;
}

/// The blur across slices, and the derivative if the Gaussian takes one.
std::pair<DeviceImage, Buffer> convolveAcrossSlices(const FilterJob& job, const DeviceImage& image,
                                                    const Gaussian& gaussian) {
  Device& device = job.device;
  const Size& size = image.geometry.size;
  const Taps taps = tapsAlong(image.geometry, 2, gaussian);
  LaunchShape shape = job.shape(KernelFamily::Gaussian, image.geometry);
  shape.depth = 1;
  if (device.shape() == KernelShape::Cpu)
    shape = {1024, 256, shape.rows};  // The slices in reach stay in the cache.
  const Tiling tiling(device, {.size = {size[0] * size[1], size[2], 1}}, shape);
  const Kernel kernel = device.kernel(
      convolutionProgram(device, tiling, image.type, gaussian, taps.radius, "gaussian_slices.cl"),
      "acrossSlices");
  const DeviceImage smooth = allocateImage(device, image.geometry, PixelType::Float32);
  const Buffer derived = device.allocate(gaussian.order() > 0 ? smooth.buffer.bytes() : 0);
  tiling.launch(job, 4.0 * taps.radius, [&](const Launch& launch, const Grid& grid) {
    kernel(launch, image.buffer, grid, taps, smooth.buffer, derived);
  });
  return {smooth, derived};
}

DeviceImage convolveWithinSlices(const FilterJob& job, const DeviceImage& image, const Buffer& depthwise,
                                 const Gaussian& gaussian, const Buffer& spoiled) {
  Device& device = job.device;
  const bool gpu = device.shape() == KernelShape::Gpu;
  const Taps alongRows = tapsAlong(image.geometry, 0, gaussian),
             alongColumns = tapsAlong(image.geometry, 1, gaussian);
  const int radius = std::max(alongRows.radius, alongColumns.radius);
  const int roberts = gaussian.result == GaussianResult::Roberts ? 1 : 0;
  const int channels = 1 + roberts + (gaussian.order() > 0 ? 1 : 0) + (depthwise.empty() ? 0 : 1);
  const int pad = gpu ? compiledRadius(radius) + roberts : Taps::kMost - 1 + kCacheLineFloats;
  LaunchShape shape = job.shape(KernelFamily::Gaussian, image.geometry);
  shape.depth = 1;
  const Tiling tiling(device, image.geometry, shape, [&](const LaunchShape& tried, int tileLimit) {
    return (gpu ? tried.height : 1) * channels * (tried.rows + roberts) * (tileLimit + 2 * pad);
  });
  ProgramSource source =
      convolutionProgram(device, tiling, image.type, gaussian, radius, "gaussian_plane.cl");
  source.defines["VOLUME"] = depthwise.empty() ? "0" : "1";
  const Kernel kernel = device.kernel(source, "withinSlices");
  DeviceImage result = allocateImage(device, image.geometry, PixelType::Float32);
  tiling.launch(job, 6.0 * radius * channels, [&](const Launch& launch, const Grid& grid) {
    kernel(launch, image.buffer, depthwise, grid, alongRows, alongColumns, result.buffer, spoiled,
           tiling.localMemory());
  });
  return result;
}

}  // namespace

DeviceImage convolveDirectly(const FilterJob& job, const DeviceImage& image, const Gaussian& gaussian,
                             const Buffer& spoiled) {
  if (gaussian.axes(image.geometry) == 2) return convolveWithinSlices(job, image, {}, gaussian, spoiled);
  const auto [smooth, derived] = convolveAcrossSlices(job.part(0, 2), image, gaussian);
  return convolveWithinSlices(job.part(1, 2), smooth, derived, gaussian, spoiled);
}

}  // namespace isofront
