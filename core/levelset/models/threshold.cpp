// The models whose P is a window on one image.

#include <fmt/format.h>

#include <cfloat>
#include <cmath>

#include "core/levelset/models/models.h"

namespace isofront::levelset {
namespace {

Drive windowDrive(const Guide& guide, double lower, double upper, double halfWidth) {
  Drive drive{.guide = guide};
  drive.model.lower = static_cast<float>(lower);
  drive.model.upper = static_cast<float>(upper);
  drive.model.perHalfWidth = static_cast<float>(1 / std::max(halfWidth, 1e-30));
  return drive;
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
  if (lower && upper) {
    // Equal thresholds pick one whole value, such as a label.
    const double slack = *lower == *upper ? 0.5 : 0;
    return windowDrive(guide, *lower - slack, *upper + slack, (*upper - *lower) / 2 + slack);
  }
  // A window that is open on one side reaches full speed at the seeds' intensity, so outliers have no say.
  const Summary seeds = summariseStart(guide, 0, problem.setup, problem.geometry());
  const double halfWidth = std::max(std::abs(seeds.mean - (lower ? *lower : *upper)), seeds.deviation);
  return windowDrive(guide, lower.value_or(-FLT_MAX), upper.value_or(FLT_MAX), halfWidth);
}

Drive mapDrive(const Problem& problem) {
  const Guide& guide =
      problem.denoised({problem.setup.map.empty() ? problem.channels.front() : problem.setup.map});
  const Summary& map = problem.guides.summary(0);
  if (map.count == 0) throw UsageError("The map holds no data where the image lies.");
  const bool probabilities = map.minimum >= 0 && map.maximum <= 1;
  const bool bothSigns = map.minimum < 0 && map.maximum > 0;
  const double level = problem.settle(setting::kLevel, probabilities ? 0.5
                                                       : bothSigns   ? 0
                                                                     : (map.minimum + map.maximum) / 2);
  return windowDrive(
      guide, level, FLT_MAX,
      probabilities ? 0.5 : std::min(std::abs(map.maximum - level), std::abs(level - map.minimum)));
}

}  // namespace isofront::levelset
