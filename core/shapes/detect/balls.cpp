// Circles and spheres: each edge votes along its normal, at one radius after another.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numbers>

#include "core/shapes/detect/accumulator.h"
#include "core/shapes/detect/detect.h"
#include "core/shapes/detect/edges.h"

namespace isofront {
namespace {

using shapes::Float4;

/// See kernels/shapes/balls.cl.
struct Ellipsoid {
  Float4 ball;
  std::array<Float4, 3> stretch{};
};

/// Even round a circle, or a Fibonacci spiral on a sphere.
std::vector<Float4> ballRays(bool flat) {
  constexpr double kTurn = 2 * std::numbers::pi;
  std::vector<Float4> rays(flat ? 40 : 80);
  const auto count = static_cast<double>(rays.size());
  for (int ray = 0; ray < count; ++ray) {
    const double z = flat ? 0 : 1 - (2 * ray + 1) / count, across = std::sqrt(1 - z * z);
    const double angle = ray * kTurn / (flat ? count : std::numbers::phi);
    rays[ray] = Vector{across * std::cos(angle), across * std::sin(angle), z}.packed();
  }
  return rays;
}

/// Centres and the radius, in the finest voxels, that enough edges vote for.
std::vector<Float4> ballCandidates(Device& device, const shapes::Edges& edges, double radius, float sign) {
  const bool flat = edges.mask.geometry.is2d();
  const Vector spacing{edges.grid.spacing[0], edges.grid.spacing[1], edges.grid.spacing[2]};
  std::array<double, 3> cell{};
  Size cells{};
  for (int axis = 0; axis < 3; ++axis) {
    cell[axis] = std::max({radius / 3, 1.5, spacing.values()[axis]});
    cells[axis] =
        static_cast<std::int64_t>(std::ceil(edges.grid.size[axis] * spacing.values()[axis] / cell[axis]));
  }
  const shapes::Accumulator accumulator(device, cells, false);
  shapes::detectKernel(device, "voteForCentres")(
      shapes::itemEach(device, edges.voxels.count, 256), edges.grid, edges.field, edges.voxels.indices,
      static_cast<std::uint32_t>(edges.voxels.count), static_cast<float>(sign * radius), accumulator.size,
      (Vector{1, 1, 1} / Vector::of(cell)).packed(), accumulator.votes);
  const double voxel = spacing.x * spacing.y * spacing.z;
  const double surface = flat ? 2 * std::numbers::pi * radius / std::sqrt(voxel)
                              : 4 * std::numbers::pi * radius * radius / std::pow(voxel, 2.0 / 3);
  std::vector<Float4> balls = accumulator.peaks(device, (flat ? 0.2 : 0.15) * surface, SIZE_MAX);
  for (Float4& ball : balls) {
    Vector centre = Vector{ball[0], ball[1], ball[2]} * Vector::of(cell) - spacing * 0.5;
    if (flat) centre.z = 0;
    ball = centre.packed(radius);
  }
  return balls;
}

/// Of two balls of which one holds the other's centre, the better stays. None reaches beyond twice its
/// radius.
std::vector<Match> distinctBalls(std::vector<Match> matches, const Geometry& grid) {
  std::ranges::stable_sort(matches, std::greater(), &Match::score);
  std::multimap<double, Match> byRow;
  std::vector<Match> kept;
  double largest = 0;
  for (const Match& match : matches) {
    const double rows = 2 * std::max(largest, match.radius) / grid.spacing[1];
    const auto clashes = [&](const auto& entry) {
      const Vector apart = Vector::of(match.centre.values) - Vector::of(entry.second.centre.values);
      const auto holds = [&](const Match& one) {
        return one.unstretched(apart * Vector::of(grid.spacing)).length() < one.radius;
      };
      return holds(match) || holds(entry.second);
    };
    if (std::any_of(byRow.lower_bound(match.centre[1] - rows), byRow.upper_bound(match.centre[1] + rows),
                    clashes))
      continue;
    byRow.emplace(match.centre[1], kept.emplace_back(match));
    largest = std::max(largest, match.radius);
  }
  return kept;
}

/// Good matches count far more than poor ones, so that the least score has no say.
double evidenceOf(const std::vector<Match>& matches) {
  double sum = 0;
  for (const Match& match : matches) sum += std::pow(match.score, 12);
  return sum;
}

std::array<double, 2> radiusRange(const Geometry& grid, const Parameters& parameters) {
  using namespace detect_setting;
  const Vector extent = Vector::of(toContinuous({grid.size}).values) * Vector::of(grid.spacing);
  const double fits = std::min({extent.x, extent.y, grid.is2d() ? extent.x : extent.z}) / 2;
  const double unit = grid.finestSpacing(), smallest = 1.5 * unit;
  const auto least = parameters.find(kRadiusMin), most = parameters.find(kRadiusMax);
  if (least && most && *least > *most)
    throw UsageError(fmt::format("radius-min ({:g}) must not exceed radius-max ({:g}).", *least, *most));
  if (most && *most < smallest)
    throw UsageError(
        fmt::format("radius-max must be at least {:g} {} in this image.", smallest, grid.lengthUnit()));
  const double low = std::max(least.value_or(std::min(4 * unit, most.value_or(INFINITY) / 2)), smallest);
  return {low, std::max(low, std::min(most.value_or(fits), extent.length()))};
}

}  // namespace

Detection findBalls(Device& device, const Image& image, const Parameters& parameters,
                    const Progress& progress) {
  using namespace detect_setting;
  const Geometry& grid = image.geometry();
  const double unit = grid.finestSpacing();
  const std::array<double, 2> range = radiusRange(grid, parameters);
  const shapes::Edges edges =
      shapes::findEdges(device, image, {parameters.find(kSigma), parameters.find(kEdgeLevel)});
  Detection result{.grid = grid, .inside = {{{}, 1}}, .edgeVoxels = edges.voxels.count};
  if (edges.voxels.count == 0) return result;

  const std::vector<Float4> rays = ballRays(grid.is2d());
  const Buffer rayBuffer = device.upload(rays);
  const auto tolerance = static_cast<float>(parameters.find(kTolerance).value_or(15) / 100);
  const auto flattest = static_cast<float>(1 - 2 / (parameters.number(kElongation) + 1));
  const std::vector<double> radii = shapes::levelsBetween(range[0] / unit, range[1] / unit, 1.25);
  const auto search = [&](float sign, const Progress& stage) {
    std::vector<Ellipsoid> candidates;
    for (std::size_t level = 0; level < radii.size(); ++level) {
      stage.report(static_cast<double>(level) / static_cast<double>(radii.size()));
      for (const Float4& ball : ballCandidates(device, edges, radii[level], sign))
        candidates.push_back({ball});
    }
    const auto launch = [&](int count, const Buffer& balls, const Buffer& scores) {
      shapes::detectKernel(device, "fitBalls")(shapes::itemEach(device, count, 1), edges.grid, edges.field,
                                               sign, rayBuffer, static_cast<int>(rays.size()), tolerance,
                                               flattest, count, balls, scores);
    };
    std::vector<Match> matches;
    for (const auto& [fitted, score] :
         shapes::fitCandidates(device, candidates, parameters.number(kScore), launch)) {
      const Float4& ball = fitted.ball;
      const Vector centre = Vector{ball[0], ball[1], ball[2]} * unit / Vector::of(grid.spacing);
      const double radius = ball[3] * unit;
      if (radius < 0.9 * range[0] || radius > 1.1 * range[1]) continue;
      Match match{.centre = {centre.values()}, .radius = radius, .score = score, .bright = sign > 0};
      for (int row = 0; row < 3; ++row) {
        const Float4& more = fitted.stretch[row];
        match.stretch[row] = match.stretch[row] + Vector{more[0], more[1], more[2]} * (1 / ball[3]);
      }
      matches.push_back(match);
    }
    return distinctBalls(matches, grid);
  };

  const std::string objects = parameters.choice(kObjects);
  if (objects != "dark") result.matches = search(1, progress.stage(0.2, 0.6));
  const std::vector<Match> dark =
      objects == "bright" ? std::vector<Match>() : search(-1, progress.stage(0.6, 1));
  if (objects != "auto") {
    std::ranges::copy(dark, std::back_inserter(result.matches));
    std::ranges::stable_sort(result.matches, std::greater(), &Match::score);
  } else if (evidenceOf(dark) > evidenceOf(result.matches)) {
    result.matches = dark;
  }
  return result;
}

}  // namespace isofront
