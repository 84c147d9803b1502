// The geodesic active contour (Caselles, Kimmel and Sapiro, 1997).

#include <cmath>
#include <ranges>

#include "core/levelset/auto/rays.h"
#include "core/levelset/models/models.h"

namespace isofront::levelset {
namespace {

/// At this many times the level, g is so small that the front stands still.
constexpr double kWallsPerLevel = 3;
constexpr int kWallReach = 48;
/// In the finest voxels. Without a balloon nothing opposes curvature, and more would wear small parts away.
constexpr double kSnappingSmoothness = 0.015;
/// The edges must then pull in what curvature would have rounded off.
constexpr double kSnappingAttraction = 1.5;

FilterChain edgeChain(const Problem& problem) {
  const std::string filter = problem.parameters.choice(setting::kEdgeFilter);
  if (filter == "none") return {};
  const double unit = problem.tiling.unit;
  FilterChain chain{
      {filter, Parameters().set(filter_setting::kSigma, problem.settle(setting::kEdgeSigma, unit))}};
  // Lines one voxel wide have no slope to pull the front along.
  if (filter == "canny") chain.push_back({"gaussian", Parameters().set(filter_setting::kSigma, unit)});
  return chain;
}

/// Without a balloon, g need not come near 0. It should slope all the way to the middle of an edge instead.
bool onlySnaps(const Problem& problem) {
  return problem.parameters.number(setting::kBalloon) == 0;
}

/// The steepest slope on each of the rays from the first seed. None if the guide holds no slopes.
std::vector<double> wallsRoundSeed(const Problem& problem) {
  const std::string filter = problem.parameters.choice(setting::kEdgeFilter);
  const std::vector<Seed>& seeds = problem.setup.seeds;
  if (filter == "none" || filter == "canny" || seeds.empty() || !problem.box().contains(seeds.front().centre))
    return {};
  std::vector<double> steepest;
  for (const Ray& ray :
       castRays(problem, seeds.front().centre, problem.parameters.number(setting::kEdgeSigma), kWallReach)) {
    float rise = 0;
    for (const auto [near, far] : ray | std::views::pairwise) rise = std::max(rise, std::abs(far - near));
    steepest.push_back(rise / problem.tiling.unit);
  }
  return steepest;
}

/// Clear of the noise at the seeds, and a fair share of the image's own edges where there is no noise. Unless
/// the noise forbids it, the faintest edge round the seed stops the front.
double chooseEdgeLevel(const Problem& problem, const Guide& guide) {
  const auto meanSquare = [](const Summary& edges) {
    return edges.mean * edges.mean + edges.deviation * edges.deviation;
  };
  const Summary& all = problem.guides.summary(0);
  // The mean strength, weighted by strength. A signed filter has no useful mean.
  const double typical =
      all.minimum >= 0 && all.mean > 0 ? meanSquare(all) / all.mean : 2 * std::sqrt(meanSquare(all));
  if (onlySnaps(problem) && typical > 0) return typical;
  const Summary seeds = summariseStart(guide, 0, problem.setup, problem.geometry());
  const double noise = std::sqrt(meanSquare(seeds));
  double level = std::fmin(std::fmax(2 * noise, 0.2 * typical), 0.75 * typical);
  // Where most rays meet only noise, the walls lie beyond their reach. A ray that meets none has little say.
  if (const auto walls = wallsRoundSeed(problem); !walls.empty() && quantile(walls, 0.5) > 2 * noise) {
    const double faint = std::max(quantile(walls, 0.05), quantile(walls, 0.5) / 2);
    level = std::min(level, std::max(faint / kWallsPerLevel, noise));
  }
  return level > 0 ? level : 1;
}

}  // namespace

Drive edgeDrive(const Problem& problem) {
  Drive drive{.kind = SpeedKind::Edge,
              .guide = problem.guides.of({problem.channels.front()}, edgeChain(problem), problem.box())};
  if (!problem.parameters.isSet(setting::kEdgeLevel))
    problem.settle(setting::kEdgeLevel, chooseEdgeLevel(problem, drive.guide));
  const double level = problem.parameters.number(setting::kEdgeLevel);
  const double unit = problem.tiling.unit;
  drive.model.edgeLevel = static_cast<float>(level);
  drive.model.perEdgeWidth =
      static_cast<float>(1 / problem.settle(setting::kEdgeWidth, level / (onlySnaps(problem) ? 2 : 6)));
  if (onlySnaps(problem)) problem.settle(setting::kSmoothness, kSnappingSmoothness * unit);
  drive.model.creeps = 1;
  drive.model.balloon = static_cast<float>(problem.parameters.number(setting::kBalloon));
  drive.model.attraction = static_cast<float>(
      problem.settle(setting::kAttraction, onlySnaps(problem) ? kSnappingAttraction * unit : unit) / unit);
  return drive;
}

}  // namespace isofront::levelset
