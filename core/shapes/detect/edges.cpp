#include "core/shapes/detect/edges.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/compute/reduce.h"
#include "core/filters/catalogue.h"
#include "core/shapes/detect/pair_table.h"

namespace isofront::shapes {
namespace {

struct Steepness {
  double quartile = 0, greatest = 0;
};

Steepness steepnessOf(Device& device, const DeviceImage& image) {
  constexpr int kBins = 4096;
  const DeviceImage gradient = applyFilter(device, image, {"gradient"});
  const Summary summary = summarise(device, gradient);
  if (!(summary.maximum > 0)) return {};
  const std::vector<std::int64_t> counts = histogram(device, gradient, 0, summary.maximum, kBins);
  int bin = 0;
  for (std::int64_t below = counts[0]; 4 * below < summary.count && bin + 1 < kBins;) below += counts[++bin];
  return {summary.maximum * (bin + 0.5) / kBins, summary.maximum};
}

/// The quietest quarter of an image is taken for noise, of which about one voxel in 5,000 passes the level. A
/// template may have no quiet quarter. Its noise is judged before the blur of `sigma` voxels, and as white.
double levelAboveNoise(Device& device, const DeviceImage& raw, const DeviceImage& smooth, double sigma,
                       bool isTemplate) {
  const Steepness steepness = steepnessOf(device, smooth);
  if (steepness.greatest == 0) return 1;
  // Rounding alone gives a flat image gradients of this size.
  const Summary values = summarise(device, smooth);
  const double rounding = 1e-5 * std::max(-values.minimum, values.maximum) / smooth.geometry.finestSpacing();
  if (!isTemplate)
    return std::max(
        {(smooth.geometry.is2d() ? 5.5 : 4.1) * steepness.quartile, 0.03 * steepness.greatest, rounding});
  const double blurredNoise = steepnessOf(device, raw).quartile * 0.25 / (sigma * sigma);
  return std::max({8 * std::min(blurredNoise, steepness.quartile), 0.3 * steepness.greatest, rounding});
}

}  // namespace

Edges findEdges(Device& device, const Image& image, const EdgeOptions& options) {
  const Geometry& grid = image.geometry();
  const double unit = grid.finestSpacing();
  const double sigma = options.sigma.value_or(1.3 * unit);
  const DeviceImage raw = upload(device, image);
  const DeviceImage smooth =
      applyFilter(device, raw, {"gaussian", Parameters().set(filter_setting::kSigma, sigma)});
  const double high =
      options.level ? *options.level : levelAboveNoise(device, raw, smooth, sigma / unit, options.isTemplate);
  Vector spacing = Vector::of(grid.spacing) * (1 / unit);
  if (grid.is2d()) spacing.z = 1;
  Edges edges{.grid = {packed(grid.size), spacing.packed(std::ranges::max(spacing.values()) / 60)},
              .mask = applyFilter(device, smooth,
                                  {"canny", Parameters()
                                                .set(filter_setting::kSigma, 0)
                                                .set(filter_setting::kLow, 0.6 * high)
                                                .set(filter_setting::kHigh, high)}),
              .field = device.allocate(4 * grid.voxelCount())};
  const auto extent = [&](int axis) { return static_cast<std::size_t>(grid.size[axis]); };
  detectKernel(device, "makeEdgeField")(Launch{{extent(0), extent(1), extent(2)}, {64, 1, 1}}, edges.grid,
                                        smooth.buffer, edges.mask.buffer, edges.field);
  edges.voxels = compact(device, edges.mask.buffer, grid.voxelCount());
  return edges;
}

Kernel detectKernel(Device& device, const std::string& name) {
  static const ProgramSource kSource{{"shapes/edge_field.cl", "shapes/peaks.cl", "shapes/least_squares.cl",
                                      "shapes/balls.cl", "shapes/pairs.cl"},
                                     {{"ANGLE_BINS", std::to_string(PairTable::kAngleBins)},
                                      {"LENGTH_BINS", std::to_string(PairTable::kLengthBins)},
                                      {"FIRST_LENGTH", std::to_string(PairTable::kFirstLength)},
                                      {"LENGTH_STEP", fmt::format("{}f", PairTable::kLengthStep)}}};
  return device.kernel(kSource, name);
}

}  // namespace isofront::shapes
