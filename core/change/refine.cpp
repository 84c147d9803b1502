#include "core/change/refine.h"

#include <algorithm>
#include <cmath>

#include "core/change/field.h"
#include "core/levelset/solver.h"
#include "core/scene/class_map.h"

namespace isofront::change {
namespace {

/// In pixels at full speed.
constexpr double kRefineTime = 5;

}  // namespace

void refineClasses(Device& device, const Image& levels, const Thresholds& thresholds, double smoothness,
                   Image& classes, const Progress& progress) {
  const Geometry& grid = classes.geometry();
  const Field::Layout layout(sizeOf(grid.region()));
  const std::span<std::uint8_t> values = classes.voxels<std::uint8_t>();
  const auto centre = static_cast<float>(thresholds.centre * Field::kUnit);
  const auto perThreshold = static_cast<float>(1 / (thresholds.candidate * Field::kUnit));
  const auto forEachPixel = [&](auto visit) {
    for (std::int64_t j = 0; j < layout.height; ++j) {
      const std::int16_t* row = &levels.voxels<std::int16_t>()[layout.offset(0, j)];
      for (std::int64_t i = 0; i < layout.width; ++i)
        visit(j * layout.width + i, static_cast<float>(row[i]) - centre);
    }
  };

  // The front follows a probability of change, which is a half on the threshold.
  Image chances(grid, PixelType::Float32);
  Setup setup{.start = Mask(grid)};
  float* chance = chances.voxels<float>().data();
  std::uint8_t* start = setup.start.voxels().data();
  forEachPixel([&](std::int64_t n, float level) {
    const bool data = values[n] != ClassMap::kNoData;
    chance[n] = data ? std::clamp(std::abs(level) * perThreshold - 0.5F, 0.0F, 1.0F) : NAN;
    start[n] = data && values[n] != 0;
  });
  if (setup.start.insideCount() == 0) return;

  Solver solver(device, chances);
  solver.start(setup, Parameters()
                          .set(setting::kModel, "map")
                          .set(setting::kSmoothness, smoothness)
                          .set(setting::kTime, kRefineTime));
  solver.run(progress);
  const Mask refined = solver.mask();
  const std::uint8_t* inside = refined.voxels().data();
  forEachPixel([&](std::int64_t n, float level) {
    if (values[n] != ClassMap::kNoData) values[n] = inside[n] == 0 ? 0 : level < 0 ? 1 : 2;
  });
}

}  // namespace isofront::change
