// The region model for speckle. Its guide is in dB, where speckle is equally strong on both sides, so that a
// blur leaves edges in place and levels of one size suit dark water and bright towns.

#include <cmath>
#include <numbers>

#include "core/filters/radar/radar.h"
#include "core/levelset/models/models.h"
#include "core/scene/looks.h"
#include "core/scene/sample.h"

namespace isofront::levelset {
namespace {

/// The default blur leaves the speckle of this many looks.
constexpr double kBlurredLooks = 40;
/// Sides that differ by less than this many deviations of the blurred speckle are taken to differ by that
/// much. Otherwise the front would divide even ground by its speckle.
constexpr double kLeastContrast = 5;

/// The variance of the logarithm of speckle, which is the trigamma function of the looks.
double logVariance(double looks) {
  const double next = looks + 1;
  return 1 / (looks * looks) + 1 / next + 1 / (2 * next * next) + 1 / (6 * next * next * next);
}

}  // namespace

Drive speckleDrive(const Problem& problem) {
  const Size& size = problem.geometry().size;
  const ScenePointer scene =
      sceneWithUnits(problem.channels.front().withGeometry(sceneGrid(size[0], size[1] * size[2])),
                     unitsNamed(problem.parameters.choice(kSarUnits)));
  const double looks = problem.settle(filter_setting::kLooks, estimateLooks(*scene));
  const double axes = problem.geometry().is2d() ? 2 : 3;
  const double unit = problem.tiling.unit;
  // A Gaussian averages as many pixels as a square whose side is this many sigmas.
  const double side = 2 * std::sqrt(std::numbers::pi);
  const double sigma = problem.settle(
      setting::kDenoise, unit * std::max(0.8, std::pow(kBlurredLooks * logVariance(looks), 1 / axes) / side));
  problem.settle(setting::kSmoothness, 0.6 * unit);

  FilterChain chain{{"decibels", Parameters().set(kSarUnits, unitsName(scene->info().units))}};
  if (sigma > 0) chain.push_back({"gaussian", Parameters().set(filter_setting::kSigma, sigma)});
  Drive drive = regionDrive(problem, problem.guides.of({problem.channels.front()}, chain, problem.box()));
  const double variance = logVariance(looks) / std::max(1.0, std::pow(side * sigma / unit, axes));
  drive.model.nepersPerLevel = static_cast<float>(std::numbers::ln10 / 10 / drive.guide.layout.scale[0]);
  drive.model.logBias = static_cast<float>(std::log1p(variance) / 2);
  drive.model.leastContrast = static_cast<float>(std::min(kLeastContrast * std::sqrt(variance), 1.0));
  return drive;
}

}  // namespace isofront::levelset
