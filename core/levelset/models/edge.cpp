// The geodesic active contour (Caselles, Kimmel and Sapiro, 1997).

#include <cmath>

#include "core/levelset/models/models.h"

namespace isofront::levelset {
namespace {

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

/// Clear of the noise at the seeds, and a fair share of the image's own edges where there is no noise.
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
  const double level = std::fmin(std::fmax(2 * std::sqrt(meanSquare(seeds)), 0.2 * typical), 0.75 * typical);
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
  drive.model.creeps = 1;
  drive.model.balloon = static_cast<float>(problem.parameters.number(setting::kBalloon));
  drive.model.attraction = static_cast<float>(problem.settle(setting::kAttraction, unit) / unit);
  return drive;
}

}  // namespace isofront::levelset
