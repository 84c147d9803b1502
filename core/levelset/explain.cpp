#include "core/levelset/explain.h"

#include <fmt/format.h>

#include <cmath>

#include "core/levelset/settings.h"

namespace isofront::levelset {
namespace {

std::string causeOfStall(const Summary& start, const Parameters& parameters) {
  const std::string model = parameters.choice(setting::kModel);
  const double lower =
      parameters.find(model == "map" ? setting::kLevel : setting::kLower).value_or(-HUGE_VAL);
  const double upper = model == "map" ? HUGE_VAL : parameters.find(setting::kUpper).value_or(HUGE_VAL);
  const bool dark = start.mean <= lower;
  if ((model == "threshold" || model == "map") && (dark || start.mean >= upper)) {
    return fmt::format(
        "the mean value where it started, {:.5g}, is not {} the threshold of {:g}. Move the seed or the "
        "threshold.",
        start.mean, dark ? "above" : "below", dark ? lower : upper);
  }
  if (model == "auto") {
    return "little round the seeds looks like them. Place a seed deeper in the structure, widen the "
           "thresholds, or lower the smoothness.";
  }
  if (model == "edge") {
    return fmt::format(
        "edges or the smoothness of {:g} held it. Raise the edge strength or the balloon, or use a larger "
        "seed.",
        parameters.number(setting::kSmoothness));
  }
  return fmt::format(
      "the image pushes it less than the smoothness of {:g} pulls it back. Lower the smoothness, or use a "
      "larger seed.",
      parameters.number(setting::kSmoothness));
}

}  // namespace

Warnings explain(const Guide& guide, const Setup& setup, const Geometry& geometry,
                 const Parameters& parameters, std::int64_t startVoxels, std::int64_t voxels) {
  const bool meantToGrow = setup.start.empty() && parameters.find(setting::kTime) != 0.0 &&
                           parameters.number(setting::kBalloon) > 0;
  const std::string model = parameters.choice(setting::kModel);
  const std::int64_t room = setup.box.value_or(geometry.region()).voxelCount();
  // In a picture, the region model is often meant to take the background.
  const bool mayFlood = model == "edge" || model == "local" || (model == "region" && !geometry.is2d());
  if (mayFlood && voxels > room / 2 && voxels > 2 * startVoxels) {
    return {fmt::format(
        "The front has filled {}% of the {}, so it has probably leaked. Use the auto model, or {}.",
        100 * voxels / room, setup.box ? "working box" : "image",
        model == "edge"    ? "lower edge-level"
        : model == "local" ? "lower tolerance"
                           : "draw a working box")};
  }
  if (voxels > (meantToGrow ? startVoxels : 0)) return {};
  const Summary start = summariseStart(guide, 0, setup, geometry);
  if (voxels == 0 && startVoxels == 0) {
    return {
        "The result is empty: the seeds lie beyond the working box, under a barrier or an outside seed, or "
        "where the image has no data."};
  }
  return {fmt::format("{}: {}",
                      voxels == 0 ? "The result is empty, because the front vanished"
                                  : "The front is no larger than its seeds",
                      causeOfStall(start, parameters))};
}

}  // namespace isofront::levelset
