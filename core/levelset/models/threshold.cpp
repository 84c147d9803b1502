// The models whose P is a window on one image.

#include <fmt/format.h>

#include <cfloat>
#include <cmath>

#include "core/levelset/models/models.h"

namespace isofront::levelset {
namespace {

constexpr double kOvershoot = 0.3;

Drive windowDrive(const Guide& guide, double lower, double upper, double halfWidth) {
  Drive drive{.guide = guide};
  drive.model.lower = static_cast<float>(lower);
  drive.model.upper = static_cast<float>(upper);
  drive.model.perHalfWidth = static_cast<float>(1 / std::max(halfWidth, 1e-30));
  return drive;
}

/// P is 0 on a threshold. But where the seeds lie on a plateau of just that value, such as a label or
/// saturated white, the plateau is meant to be in. A constant image has no plateau.
std::optional<double> thresholdUnderSeeds(const Problem& problem, const Guide& guide, double low,
                                          double high) {
  if (problem.setup.seeds.empty()) return {};
  const double value = problem.channels.front().at(problem.setup.seeds.front().centre);
  if (value != low && value != high) return {};
  const Summary seeds = summariseStart(guide, 0, problem.setup, problem.geometry());
  if (seeds.minimum != seeds.maximum) return {};
  const Summary& all = problem.guides.summary(0);
  return all.minimum < all.maximum ? std::optional(value) : std::nullopt;
}

}  // namespace

Drive thresholdDrive(const Problem& problem) {
  const auto lower = problem.parameters.find(setting::kLower);
  const auto upper = problem.parameters.find(setting::kUpper);
  if (!lower && !upper) throw UsageError("The threshold model needs a lower or an upper threshold.");
  if (lower && upper && *lower > *upper) {
    throw UsageError(fmt::format("The lower threshold, {:g}, is above the upper one, {:g}.", *lower, *upper));
  }
  const Guide& guide = problem.denoised({problem.channels.front()});
  const double low = lower.value_or(-FLT_MAX);
  const double high = upper.value_or(FLT_MAX);
  if (const auto value = low == high ? std::optional(low) : thresholdUnderSeeds(problem, guide, low, high)) {
    const bool whole = static_cast<PixelType>(guide.layout.pixelType) != PixelType::Float32;
    const double slack = whole ? 0.5 : 1e-4 * std::max(std::abs(*value), 1e-3);
    return windowDrive(guide, low - slack, high + slack, slack);
  }
  if (lower && upper) return windowDrive(guide, low, high, (high - low) / 2);
  // A window that is open on one side reaches full speed at the seeds' intensity, so outliers have no say.
  const Summary seeds = summariseStart(guide, 0, problem.setup, problem.geometry());
  return windowDrive(guide, low, high,
                     std::max(std::abs(seeds.mean - (lower ? low : high)), seeds.deviation));
}

Drive mapDrive(const Problem& problem) {
  const Guide& guide =
      problem.denoised({problem.setup.map.empty() ? problem.channels.front() : problem.setup.map});
  const Summary& map = problem.guides.summary(0);
  if (map.count == 0) throw UsageError("The map holds no data where the image lies.");
  // Rounding and cubic resampling carry probabilities a little beyond their range.
  const bool probabilities = map.minimum >= -kOvershoot * map.maximum && map.maximum <= 1 + kOvershoot;
  const bool bothSigns = map.minimum < 0 && map.maximum > 0;
  const double level = problem.settle(setting::kLevel, probabilities ? 0.5
                                                       : bothSigns   ? 0
                                                                     : (map.minimum + map.maximum) / 2);
  return windowDrive(
      guide, level, FLT_MAX,
      probabilities ? 0.5 : std::min(std::abs(map.maximum - level), std::abs(level - map.minimum)));
}

}  // namespace isofront::levelset
