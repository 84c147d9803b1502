// Matches become labels: competing fronts on a map in which each match has its own threshold and its own
// reach.

#include <fmt/format.h>

#include <algorithm>

#include "core/base/quantile.h"
#include "core/levelset/solver.h"
#include "core/shapes/detect/detect.h"

namespace isofront {
namespace {

/// The voxels that the fronts of one match may take.
struct Territory {
  std::vector<std::int64_t> offsets;
  std::vector<float> gaps;  ///< From the match's surface; negative inside.
  double travel = 0;
  double inner = 0;  ///< The radius of the largest ball.
};

Territory territoryOf(const Detection& detection, const Match& match, std::optional<double> travel) {
  const Geometry& grid = detection.grid;
  Territory territory{.inner = detection.inside.front().radius * match.radius};
  territory.travel = travel.value_or(0.7 * territory.inner);
  const double reach = std::max(territory.travel, 3 * grid.finestSpacing());
  std::vector<Detection::Ball> balls;
  Region box{{INT32_MAX, INT32_MAX, INT32_MAX}, {}};
  for (const Detection::Ball& ball : detection.inside) {
    const ContinuousIndex centre = detection.place(match, ball.centre);
    balls.push_back({Vector::of(centre.values) * Vector::of(grid.spacing), ball.radius * match.radius});
    for (int axis = 0; axis < 3; ++axis) {
      const double voxels = (balls.back().radius + reach) * match.stretch[axis].length() / grid.spacing[axis];
      box.begin[axis] = std::min<std::int64_t>(box.begin[axis], std::llround(centre[axis] - voxels));
      box.end[axis] = std::max<std::int64_t>(box.end[axis], std::llround(centre[axis] + voxels) + 1);
    }
  }
  forEachVoxel(box.intersection(grid.region()), [&](const Index& index) {
    const Vector position = Vector::of(toContinuous(index).values) * Vector::of(grid.spacing);
    double gap = INFINITY;
    for (const Detection::Ball& ball : balls)
      gap = std::min(gap, match.unstretched(position - ball.centre).length() - ball.radius);
    if (gap > reach) return;
    territory.offsets.push_back(grid.offset(index));
    territory.gaps.push_back(static_cast<float>(gap));
  });
  return territory;
}

/// Fills the map where the match is the nearest: 1 at the brightness of its core and 0 at that of its
/// background.
void paintMap(const Image& image, const Territory& territory, bool bright, std::span<float> map,
              std::span<float> nearness) {
  std::vector<float> values, core, around;
  image.visit([&](auto voxels) {
    for (const std::int64_t at : territory.offsets) values.push_back(static_cast<float>(voxels[at]));
  });
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!std::isfinite(values[i])) continue;
    if (territory.gaps[i] < -0.3 * territory.inner) core.push_back(values[i]);
    if (territory.gaps[i] > 0) around.push_back(values[i]);
  }
  if (core.empty() || around.empty()) return;
  // Neighbours of the same kind may fill most of the surroundings.
  const float inside = quantile(std::move(core), 0.5),
              outside = quantile(std::move(around), bright ? 0.3 : 0.7);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::int64_t at = territory.offsets[i];
    const auto near = static_cast<float>(std::exp(-territory.gaps[i] / territory.inner));
    if (territory.gaps[i] > territory.travel || near <= nearness[at]) continue;
    nearness[at] = near;
    const float share = (values[i] - outside) / (inside - outside);
    map[at] = share > 0 ? std::min(share, 1.0F) : 0;
  }
}

}  // namespace

LabelSet growMatches(Device& device, const Image& image, const Detection& detection,
                     const Parameters& parameters, const Progress& progress) {
  const Geometry& grid = image.geometry();
  if (detection.matches.size() > LabelSet::kMostLabels) {
    throw UsageError(
        fmt::format("{} matches are more than the {} labels that there can be. Raise the least score.",
                    detection.matches.size(), LabelSet::kMostLabels));
  }
  if (detection.inside.empty())
    throw Error("The template's edges enclose nothing, so its matches cannot be filled.");
  Image map(grid, PixelType::Float32), nearness(grid, PixelType::Float32);
  Setup setup;
  int label = 0;
  for (const Match& match : detection.matches) {
    progress.report(0.3 * label++ / static_cast<double>(detection.matches.size()));
    paintMap(image, territoryOf(detection, match, parameters.find(detect_setting::kTravel)), match.bright,
             map.voxels<float>(), nearness.voxels<float>());
    for (const Detection::Ball& ball : detection.inside) {
      const Index centre = nearestVoxel(detection.place(match, ball.centre));
      const double radius = std::max(0.5 * ball.radius * match.radius, grid.finestSpacing());
      if (grid.contains(centre)) setup.seeds.push_back({centre, radius, label});
    }
  }
  if (setup.seeds.empty()) return LabelSet(grid);
  Solver solver(device, map);
  solver.start(setup, Parameters()
                          .set(setting::kModel, "map")
                          .set(setting::kCompete, 1)
                          .set(setting::kLevel, 0.5)
                          .set(setting::kDenoise, 0.7 * grid.finestSpacing())
                          .set(setting::kSmoothness, 0.5 * grid.finestSpacing()));
  solver.run(progress.stage(0.3, 1));
  return LabelSet::fromLabelMap(solver.labels());
}

}  // namespace isofront
