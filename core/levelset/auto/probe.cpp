#include "core/levelset/auto/probe.h"

#include <algorithm>
#include <cmath>

namespace isofront::levelset {
namespace {

/// Rays start with this many samples, and double while they see only noise, up to the longest.
constexpr int kFirstReach = 48;
constexpr int kLongestReach3d = 192;
constexpr int kLongestReach2d = 1536;
/// A ray has left the structure beyond this many of its standard deviations,
constexpr double kDeviations = 4;
/// but not before this share of the contrast, since tissue is less even than it looks from one place,
constexpr double kLeastTolerance = 0.15;
/// and at the latest half way to the surroundings.
constexpr double kMostTolerance = 0.5;
/// The blur, in the finest voxels, goes with the square root of noise over contrast.
constexpr double kBlurAtEqualNoise = 2.5;
constexpr double kLeastBlur = 0.6;
constexpr double kMostBlur = 3;
/// An edge ends where its slope has fallen to this share of its steepest.
constexpr double kEdgeFoot = 0.3;
/// The thresholds lie half way up the faintest quarter of the edges on their side.
constexpr double kFaintEdges = 0.25;

/// Rays that the image's border cut short have no say while enough others are whole.
double contrastOf(const std::vector<Ray>& rays, double typical) {
  std::vector<double> lengths, heights;
  lengths.reserve(rays.size());
  for (const Ray& ray : rays) lengths.push_back(static_cast<double>(ray.size()));
  const double wanted = quantile(lengths, 0.75);
  for (const Ray& ray : rays) {
    const auto [lowest, highest] = std::ranges::minmax(ray);
    if (static_cast<double>(ray.size()) >= wanted)
      heights.push_back(std::max(typical - lowest, highest - typical));
  }
  return quantile(heights, 0.5);
}

/// The signed height of the edge through which a ray leaves, from the typical intensity to the edge's far
/// foot.
double edgeHeight(const Ray& ray, std::size_t exit, double typical) {
  const float sign = ray[exit] > typical ? 1 : -1;
  double steepest = std::max(0.0F, sign * (ray[exit] - ray[exit - 1]));
  for (; exit + 1 < ray.size(); ++exit) {
    const double slope = sign * (ray[exit + 1] - ray[exit]);
    if (slope <= kEdgeFoot * steepest) break;
    steepest = std::max(steepest, slope);
  }
  return ray[exit] - typical;
}

}  // namespace

std::size_t exitOf(const Ray& ray, const Window& window) {
  return std::find_if(ray.begin() + 1, ray.end(), [&](float value) { return !window.holds(value); }) -
         ray.begin();
}

/// Takes statistics next to the seed, then again and again from the inner part of each ray up to its exit.
Probe probe(std::vector<Ray> rays) {
  Probe found{std::move(rays)};
  for (int round = 0; round < 5; ++round) {
    std::vector<double> inner;
    for (const Ray& ray : found.rays) {
      const std::size_t exit = round == 0 ? 0 : exitOf(ray, found.tolerated());
      const std::size_t count = std::min(ray.size(), std::max<std::size_t>(3, 1 + exit * 7 / 10));
      inner.insert(inner.end(), ray.begin(), ray.begin() + static_cast<std::ptrdiff_t>(count));
    }
    found.typical = quantile(inner, 0.5);
    for (double& value : inner) value = std::abs(value - found.typical);
    found.deviation = kDeviationPerMad * quantile(inner, 0.5);
    found.contrast = contrastOf(found.rays, found.typical);
    const double rounding = 1e-5 * std::abs(found.typical) + 1e-20;
    found.tolerance = rounding + std::clamp(kDeviations * found.deviation, kLeastTolerance * found.contrast,
                                            kMostTolerance * found.contrast);
  }
  return found;
}

/// A side on which hardly a ray leaves gets twice the width of the median edge.
Window windowOf(const Probe& found) {
  std::vector<double> darker, brighter, all;
  for (const Ray& ray : found.rays) {
    const std::size_t exit = exitOf(ray, found.tolerated());
    if (exit == ray.size()) continue;
    const double height = edgeHeight(ray, exit, found.typical);
    all.push_back(std::abs(height) / 2);
    (height < 0 ? darker : brighter).push_back(all.back());
  }
  const auto width = [&](const std::vector<double>& side) {
    return side.size() * 20 > found.rays.size() ? std::max(found.tolerance, quantile(side, kFaintEdges))
                                                : 2 * std::max(found.tolerance, quantile(all, 0.5));
  };
  return {found.typical - width(darker), found.typical + width(brighter)};
}

double growth(const std::vector<Ray>& rays, const Window& from, const Window& to) {
  double sum = 0;
  for (const Ray& ray : rays)
    sum += std::log(static_cast<double>(exitOf(ray, to)) / static_cast<double>(exitOf(ray, from)));
  return std::exp(sum / std::max(1.0, static_cast<double>(rays.size())));
}

Scale scaleAt(const Problem& problem, const Index& seed) {
  const double unit = problem.geometry().finestSpacing(), noise = noiseAt(problem, seed);
  const int longest = problem.geometry().is2d() ? kLongestReach2d : kLongestReach3d;
  for (int reach = kFirstReach;; reach *= 2) {
    const Probe found = probe(castRays(problem, seed, unit, reach));
    const bool seesEdges = found.contrast > 3 * noise + 1e-4 * std::abs(found.typical);
    if (seesEdges || reach >= longest || around(problem, seed, reach * unit / 2) == problem.box()) {
      const double voxels =
          noise > 0 ? kBlurAtEqualNoise * std::sqrt(noise / std::max(found.contrast, 1e-30)) : 0;
      return {reach, unit * std::round(5 * std::clamp(voxels, kLeastBlur, kMostBlur)) / 5};
    }
  }
}

}  // namespace isofront::levelset
