#include "core/levelset/auto/appearance.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/levelset/auto/probe.h"

namespace isofront::levelset {
namespace {

/// A further seed may widen the window unless the rays then run this many times as far,
constexpr double kMostReachGain = 2.5;
/// or the structure gets this many times as large. Either means that the surroundings have got in.
constexpr double kMostVolumeGain = 2.5;
/// Intensities that differ by less than this share of the contrast, or twice the noise, are one tissue.
constexpr double kAlike = 0.25;
/// An outside seed may narrow the window while the rays keep this share of their length.
constexpr double kLeastReachKept = 0.9;
/// Only so many seeds are tried for a wider window, since each trial segments the structure.
constexpr int kMostTrials = 6;
/// Only so many seeds get a patch, since each casts rays.
constexpr std::size_t kMostPatches = 16;
/// A patch ends where this share of its rays has met an edge,
constexpr double kNearEdges = 0.15;
/// or at this many times its distance from the window's tissue. People click in the middle of what is
/// missing.
constexpr double kPatchReach = 1.5;

class Learner {
 public:
  Learner(const Problem& problem, const std::vector<Seed>& seeds)
      : problem_(problem), seeds_(seeds), scale_(scaleAt(problem, seeds.front().centre)) {
    scale_.sigma = problem.settle(setting::kDenoise, scale_.sigma);
    first_ = probeAt(seeds.front());
    values_.reserve(seeds.size());
    for (const Seed& seed : seeds) values_.push_back(blurredAt(problem, seed.centre, scale_.sigma));
  }

  /// The first seed's window, widened for each other seed that lies beyond it or near a threshold: to that
  /// seed's own window, or failing that to just past its intensity.
  [[nodiscard]] Window widest(const VolumeOf& volumeOf) const {
    Window window = windowOf(first_);
    std::optional<double> volume;
    int trials = 0;
    for (std::size_t i = 1; i < seeds_.size() && trials < kMostTrials; ++i) {
      const double value = values_[i], slack = 0.1 * first_.contrast;
      const Window middle{std::lerp(window.lower, first_.typical, 0.2),
                          std::lerp(window.upper, first_.typical, 0.2)};
      if (!std::isfinite(value) || middle.holds(value)) continue;
      ++trials;
      // A seed from which the first one looks like the same tissue shows that the window was too narrow.
      // In a thin rim, what is typical round a seed is not the seed's own intensity, so both count.
      const Probe own = probeAt(seeds_[i]);
      const bool alike = std::max(std::abs(own.typical - first_.typical), std::abs(value - first_.typical)) <
                         std::max(kAlike * own.contrast, 2 * noiseAt(problem_, seeds_[i].centre));
      for (const Window& wanted : {windowOf(own), Window{value - slack, value + slack}}) {
        const Window wider = value < first_.typical
                                 ? Window{std::min(window.lower, wanted.lower), window.upper}
                                 : Window{window.lower, std::max(window.upper, wanted.upper)};
        if (!wider.holds(value) || (!alike && growth(first_.rays, window, wider) > kMostReachGain)) continue;
        if (!volume) volume = volumeOf(appearanceOf(window));
        const double widerVolume = volumeOf(appearanceOf(wider));
        if (!alike && widerVolume > kMostVolumeGain * *volume) continue;
        window = wider;
        volume = widerVolume;
        break;
      }
    }
    return window;
  }

  /// Shuts out the intensities of the outside seeds that differ clearly from every seed inside.
  [[nodiscard]] Window narrowed(const Window& wide) const {
    Window window = wide, taken{first_.typical, first_.typical};
    for (const double value : values_) {
      if (wide.holds(value)) taken = {std::min(taken.lower, value), std::max(taken.upper, value)};
    }
    const double gap = 0.5 * first_.tolerance, share = 0.6;
    for (const Seed& seed : problem_.setup.outside) {
      if (!problem_.box().contains(seed.centre)) continue;
      const double value = blurredAt(problem_, seed.centre, scale_.sigma);
      if (!wide.holds(value)) continue;
      Window tried = window;
      if (value < taken.lower - gap)
        tried.lower = std::max(window.lower, std::lerp(taken.lower, value, share));
      if (value > taken.upper + gap)
        tried.upper = std::min(window.upper, std::lerp(taken.upper, value, share));
      if (growth(first_.rays, wide, tried) > kLeastReachKept) window = tried;
    }
    return window;
  }

  [[nodiscard]] Appearance appearanceOf(const Window& window) const {
    std::vector<double> exits;
    exits.reserve(first_.rays.size());
    for (const Ray& ray : first_.rays) exits.push_back(static_cast<double>(exitOf(ray, first_.tolerated())));
    Appearance appearance{
        .sigma = scale_.sigma,
        .lower = window.lower,
        .typical = window.holds(first_.typical) ? first_.typical : std::midpoint(window.lower, window.upper),
        .upper = window.upper,
        .radius = quantile(exits, 0.5) * problem_.geometry().finestSpacing()};
    for (std::size_t i = 0; i < seeds_.size(); ++i) {
      if (!window.holds(values_[i])) appearance.strays.push_back(seeds_[i]);
    }
    return appearance;
  }

  [[nodiscard]] std::vector<Seed> patches(const Appearance& appearance) const {
    std::vector<Seed> balls;
    for (std::size_t i = 1; i < seeds_.size() && balls.size() < kMostPatches; ++i) {
      if (std::isfinite(values_[i]) && !Window{appearance.lower, appearance.upper}.holds(values_[i]))
        balls.push_back(patchOf(i, appearance));
    }
    return balls;
  }

 private:
  /// A seed in another tissue, with a ball that reaches into the structure but not past an edge. Where no
  /// ball does, it is one voxel.
  [[nodiscard]] Seed patchOf(std::size_t seed, const Appearance& appearance) const {
    const Probe own = probeAt(seeds_[seed]);
    const Window window{appearance.lower, appearance.upper};
    const Window both{std::min(window.lower, values_[seed] - own.tolerance),
                      std::max(window.upper, values_[seed] + own.tolerance)};
    std::vector<double> exits, entries;
    for (const Ray& ray : own.rays) {
      exits.push_back(static_cast<double>(exitOf(ray, both)));
      const auto entry = std::ranges::find_if(ray, [&](float value) { return window.holds(value); });
      entries.push_back(static_cast<double>(entry - ray.begin()));
    }
    const double unit = problem_.geometry().finestSpacing(), gap = quantile(entries, 0.1) * unit;
    const double radius =
        std::min({quantile(exits, kNearEdges) * unit, kPatchReach * gap, appearance.radius});
    return {seeds_[seed].centre, radius > gap ? radius : unit};
  }

  [[nodiscard]] Probe probeAt(const Seed& seed) const {
    return probe(castRays(problem_, seed.centre, scale_.sigma, scale_.reach));
  }

  const Problem& problem_;
  const std::vector<Seed>& seeds_;
  Scale scale_;
  Probe first_;
  std::vector<double> values_;  ///< At the seeds.
};

/// A threshold that the user has set past the other, chosen one pushes that along.
Window settleWindow(const Problem& problem, Window chosen) {
  const double width = chosen.upper - chosen.lower;
  const auto lower = problem.parameters.find(setting::kLower),
             upper = problem.parameters.find(setting::kUpper);
  if (lower && *lower >= chosen.upper) chosen.upper = *lower + width;
  if (upper && *upper <= chosen.lower) chosen.lower = *upper - width;
  const Window window{problem.settle(setting::kLower, chosen.lower),
                      problem.settle(setting::kUpper, chosen.upper)};
  if (window.lower > window.upper) {
    throw UsageError(
        fmt::format("The lower threshold, {:g}, is above the upper one, {:g}.", window.lower, window.upper));
  }
  return window;
}

}  // namespace

Appearance learnAppearance(const Problem& problem, const std::vector<Seed>& seeds, const VolumeOf& volumeOf) {
  const Learner learner(problem, seeds);
  const auto lower = problem.parameters.find(setting::kLower),
             upper = problem.parameters.find(setting::kUpper);
  const Window chosen = lower && upper ? Window{*lower, *upper} : learner.narrowed(learner.widest(volumeOf));
  Appearance appearance = learner.appearanceOf(settleWindow(problem, chosen));
  appearance.patches = learner.patches(appearance);
  return appearance;
}

}  // namespace isofront::levelset
