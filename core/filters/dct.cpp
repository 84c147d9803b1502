#include <algorithm>

#include "core/compute/reduce.h"
#include "core/filters/definitions.h"
#include "core/filters/stencil.h"
#include "core/filters/tiling.h"

namespace isofront {
namespace {

/// From the median size of a second difference, which edges hardly move.
double estimateNoise(const FilterJob& job, const DeviceImage& image) {
  constexpr int kBins = 4096;
  constexpr double kMedianOfHalfNormal = 0.6745;
  const DeviceImage sizes = applyStencil(job, image, {.files = {"noise.cl"}, .sliceBySlice = true});
  const Summary summary = summarise(job.device, sizes);
  if (summary.count == 0) return 0;
  const double top = 2 * summary.mean;  // At most half of the values exceed this.
  const auto counts = histogram(job.device, sizes, 0, top, kBins);
  int bin = 0;
  for (std::int64_t below = counts[0]; 2 * below < summary.count && bin + 1 < kBins;) below += counts[++bin];
  return bin * top / kBins / kMedianOfHalfNormal;
}

DeviceImage runDct(const FilterJob& job, const DeviceImage& image, Parameters& parameters) {
  Device& device = job.device;
  const double noise =
      settle(parameters, filter_setting::kNoise, [&] { return estimateNoise(job.part(0, 20), image); });
  const bool gpu = device.shape() == KernelShape::Gpu;
  const int group = gpu ? 64 : 1, vectors = gpu ? 1 : 16, columns = group * vectors * device.lanes() - 7;
  // A tile starts 14 rows early. Tall ones waste less, and short ones keep all compute units busy.
  const Size& size = image.geometry.size;
  const std::int64_t strips = (size[0] + columns - 1) / columns * size[2];
  const std::int64_t wanted = (device.info().computeUnits * (gpu ? 16 : 4) + strips - 1) / strips;
  const std::int64_t tiles = std::max(wanted, (size[1] + 255) / 256);
  Tiling tiling(device, image.geometry, {.width = group});
  tiling.setTile(columns, static_cast<int>(std::max<std::int64_t>((size[1] + tiles - 1) / tiles, 8)));
  ProgramSource source = tiling.program(image.type, {"dct.cl"});
  source.defines["VECTORS"] = std::to_string(vectors);
  const Kernel kernel = device.kernel(source, "denoise");
  DeviceImage result = allocateImage(device, image.geometry, PixelType::Float32);
  tiling.launch(job, 1200, [&](const Launch& launch, const Grid& grid) {
    kernel(launch, image.buffer, grid, static_cast<float>(3 * noise), result.buffer);
  });
  return result;
}

}  // namespace

Filter dctFilter() {
  return {
      .name = "dct",
      .label = "DCT denoising",
      .help = "Removes white noise and keeps texture, slice by slice.",
      .parameters = {&filter_setting::kNoise},
      .margin = [](const Geometry& geometry, const Parameters&) { return windowMargin(geometry, 7, true); },
      .run = runDct};
}

}  // namespace isofront
