#include "core/levelset/models/models.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/levelset/auto/auto.h"

namespace isofront::levelset {
namespace {

/// The adaptive step's share of the stable bound.
constexpr float kSafety = 0.95F;
/// Beyond this many of the finest voxels, steps are so short that a run would take hours.
constexpr double kMostSmoothness = 1000;

/// 1 / dt joins |P| √(Σ 1/h²) and 3 c Z Σ' 1/h². Curvature diffuses only along the front, so Σ' leaves out
/// the coarsest axis, but is at least ⅔ of Σ. Its 3 is the usual 2 times the stencil's THIN_CURVATURE.
///
/// In the edge model both follow the largest g, and |A| is at most half the attraction times that. The
/// stencil's UPWIND_MOTION leaves only a part of the motion to share the stable bound with curvature.
/// Each voxel also keeps to a bound of its own there, so 2.4 suffices in place of the 3.
void setClock(const Problem& problem, Drive& drive) {
  Model& model = drive.model;
  const double unit = problem.tiling.unit;
  const double squares = problem.tiling.inverseSquares();
  const auto& inverseSquare = problem.tiling.grid.inverseSquare;
  const double coarsest =
      *std::min_element(inverseSquare, inverseSquare + (problem.geometry().is2d() ? 2 : 3));
  const auto curvature =
      static_cast<float>(3 * model.smoothness * std::max(squares - coarsest, 2 * squares / 3));
  const auto fullSpeed = static_cast<float>(std::sqrt(squares));
  const bool edge = drive.kind == SpeedKind::Edge;
  const float baseRate = edge ? 0 : curvature;
  const float motion = (edge ? std::max(std::abs(model.balloon), model.attraction / 2) : 1) * fullSpeed;
  model.ratePerSpeed = fullSpeed;
  model.motionRate = motion / 4;
  model.bendingRate = 0.8F * curvature;
  const float ratePerPeak = edge ? std::max(motion, model.bendingRate + model.motionRate) : motion;
  model.baseRate = baseRate / kSafety;
  model.ratePerPeak = ratePerPeak / kSafety;

  const auto ticks = [&](double time) {
    return std::llround(std::min(time / unit, 1e11) * double{TICKS_PER_UNIT});
  };
  const auto time = problem.parameters.find(setting::kTime);
  model.timeLimit = time ? ticks(*time) : -1;
  if (const auto step = problem.parameters.find(setting::kFixedStep)) {
    const double bound = unit / std::max(1.0F, jointRate(baseRate, ratePerPeak));
    if (*step > bound) {
      throw UsageError(
          fmt::format("fixed-step {:g} is not stable for this image and smoothness. Use {:.3g} or less.",
                      *step, 0.995 * bound));
    }
    model.fixedStep = std::max(1LL, ticks(*step));
  }
}

Drive driveOfModel(const Problem& problem) {
  const std::string model = problem.parameters.choice(setting::kModel);
  if (model == "auto") return autoDrive(problem);
  if (model == "edge") return edgeDrive(problem);
  if (model == "region") return regionDrive(problem);
  if (model == "local") return localDrive(problem);
  if (model == "speckle") return speckleDrive(problem);
  if (model == "map") return mapDrive(problem);
  return thresholdDrive(problem);
}

}  // namespace

double Problem::settle(const Parameter& parameter, double fallback) const {
  if (!parameters.find(parameter))
    parameters.set(parameter, std::clamp(fallback, parameter.minimum, parameter.maximum));
  return parameters.number(parameter);
}

const Guide& Problem::denoised(const std::vector<Image>& images) const {
  FilterChain chain;
  if (const double sigma = settle(setting::kDenoise, 0); sigma > 0) {
    chain.push_back({"gaussian", Parameters().set(filter_setting::kSigma, sigma)});
  }
  return guides.of(images, chain, box());
}

Drive makeDrive(const Problem& problem) {
  Drive drive = driveOfModel(problem);
  Model& model = drive.model;
  const double unit = problem.tiling.unit;
  const double smoothness = problem.settle(setting::kSmoothness, 0.2 * unit);
  if (smoothness > kMostSmoothness * unit) {
    throw UsageError(
        fmt::format("smoothness must be at most {:g} for this image's spacing.", kMostSmoothness * unit));
  }
  model.smoothness = static_cast<float>(smoothness / unit);
  model.guide = drive.guide.layout;
  model.box = toBox(problem.box().intersection(toRegion(model.guide.extent)));
  model.outsideSeeds = static_cast<int>(problem.setup.outside.size());
  drive.outsideSeeds = problem.device.upload(toBalls(problem.setup.outside, problem.geometry()));
  setClock(problem, drive);
  return drive;
}

std::vector<Ball> toBalls(const std::vector<Seed>& seeds, const Geometry& geometry, int firstLabel) {
  std::vector<Ball> balls;
  for (const Seed& seed : seeds) {
    // The least radius still holds one voxel only, and the largest is beyond any image.
    const double radius = std::clamp(radiusOf(seed, geometry) / geometry.finestSpacing(), 0.99, 1e7);
    balls.push_back({{static_cast<float>(seed.centre[0]), static_cast<float>(seed.centre[1]),
                      static_cast<float>(seed.centre[2])},
                     static_cast<float>(radius),
                     seed.label > 0 ? seed.label : firstLabel + static_cast<int>(balls.size())});
  }
  return balls;
}

}  // namespace isofront::levelset
