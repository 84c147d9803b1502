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

/// Slices of an image from `first` on, blurred across slices, and their derivative if the Gaussian takes one.
struct Slab {
  DeviceImage smooth;
  Buffer derived;
  std::int32_t first = 0;
};

/// On a CPU, fresh memory for a whole large image would cost more than both passes. Slabs that fit the cache
/// are slower than these, because the second pass then fetches them from another core's.
std::int64_t slabDepth(const Device& device, const Size& size, int radius) {
  constexpr std::int64_t kVoxels = 1 << 23, kStep = 16;
  if (device.shape() == KernelShape::Gpu) return size[2];
  const std::int64_t wanted = std::max<std::int64_t>(kVoxels / (size[0] * size[1]), std::int64_t{2} * radius);
  return std::min((wanted + kStep - 1) / kStep * kStep, size[2]);
}

void convolveAcrossSlices(const FilterJob& job, LaunchShape shape, const DeviceImage& image,
                          const Gaussian& gaussian, const Slab& slab) {
  Device& device = job.device;
  const Size& size = slab.smooth.geometry.size;
  const Taps taps = tapsAlong(image.geometry, 2, gaussian);
  if (device.shape() == KernelShape::Cpu)
    shape = {4096, 256, shape.rows};  // The slices in reach stay in the cache.
  const Tiling tiling(device, {.size = {size[0] * size[1], size[2], 1}}, shape);
  const Kernel kernel = device.kernel(
      convolutionProgram(device, tiling, image.type, gaussian, taps.radius, "gaussian_slices.cl"),
      "acrossSlices");
  tiling.launch(job, 4.0 * taps.radius, [&](const Launch& launch, const Grid& grid) {
    kernel(launch, image.buffer, grid, slab.first, static_cast<std::int32_t>(image.geometry.size[2]), taps,
           slab.smooth.buffer, slab.derived);
  });
}

void convolveWithinSlices(const FilterJob& job, const LaunchShape& shape, const Slab& slab,
                          const Gaussian& gaussian, const DeviceImage& result, const Buffer& spoiled) {
  Device& device = job.device;
  const bool gpu = device.shape() == KernelShape::Gpu;
  const Taps alongRows = tapsAlong(result.geometry, 0, gaussian),
             alongColumns = tapsAlong(result.geometry, 1, gaussian);
  const int radius = std::max(alongRows.radius, alongColumns.radius);
  const int roberts = gaussian.result == GaussianResult::Roberts ? 1 : 0;
  const int channels = 1 + roberts + (gaussian.order() > 0 ? 1 : 0) + (slab.derived.empty() ? 0 : 1);
  const int pad = gpu ? compiledRadius(radius) + roberts : Taps::kMost - 1 + kCacheLineFloats;
  const Tiling tiling(device, slab.smooth.geometry, shape, [&](const LaunchShape& tried, int tileLimit) {
    return (gpu ? tried.height : 1) * channels * (tried.rows + roberts) * (tileLimit + 2 * pad);
  });
  ProgramSource source =
      convolutionProgram(device, tiling, slab.smooth.type, gaussian, radius, "gaussian_plane.cl");
  source.defines["VOLUME"] = slab.derived.empty() ? "0" : "1";
  const Kernel kernel = device.kernel(source, "withinSlices");
  tiling.launch(job, 6.0 * radius * channels, [&](const Launch& launch, const Grid& grid) {
    kernel(launch, slab.smooth.buffer, slab.derived, grid, slab.first, alongRows, alongColumns, result.buffer,
           spoiled, tiling.localMemory());
  });
}

}  // namespace

DeviceImage convolveDirectly(const FilterJob& job, const DeviceImage& image, const Gaussian& gaussian,
                             const Buffer& spoiled) {
  Device& device = job.device;
  LaunchShape shape = job.shape(KernelFamily::Gaussian, image.geometry);
  shape.depth = 1;
  DeviceImage result = allocateImage(device, image.geometry, PixelType::Float32);
  if (gaussian.axes(image.geometry) == 2) {
    convolveWithinSlices(job, shape, {image}, gaussian, result, spoiled);
    return result;
  }
  if (device.shape() == KernelShape::Cpu && gaussian.order() > 0)
    shape.rows = (shape.rows + 1) / 2;  // A derivative doubles the sums, which no longer fit the registers.
  const Size& size = image.geometry.size;
  const std::int64_t depth = slabDepth(device, size, tapsAlong(image.geometry, 2, gaussian).radius);
  const auto slabs = static_cast<int>((size[2] + depth - 1) / depth);
  Slab slab{allocateImage(device, {.size = {size[0], size[1], depth}}, PixelType::Float32)};
  slab.derived = device.allocate(gaussian.order() > 0 ? slab.smooth.buffer.bytes() : 0);
  for (int number = 0; number < slabs; ++number) {
    // A last slab of one slice would need the program for 2D images, so it repeats the slice before it.
    slab.first = static_cast<std::int32_t>(std::min(number * depth, size[2] - 2));
    slab.smooth.geometry = image.geometry;
    slab.smooth.geometry.size[2] = std::min(depth, size[2] - slab.first);
    convolveAcrossSlices(job.part(2 * number, 2 * slabs), shape, image, gaussian, slab);
    convolveWithinSlices(job.part(2 * number + 1, 2 * slabs), shape, slab, gaussian, result, spoiled);
    if (slabs > 1) device.finish();  // Queued work cannot be cancelled.
  }
  return result;
}

}  // namespace isofront
