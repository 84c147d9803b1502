#include "tests/bench/solver/dense.h"

#include <fmt/format.h>

#include "core/base/stopwatch.h"
#include "tests/bench/solver/dense_stencil.h"
#include "tests/bench/solver/timing.h"

namespace isofront::bench {
namespace {

/// One thread and three loops.
class PlainSolver : public DenseSolver {
 public:
  explicit PlainSolver(const DenseProblem& problem)
      : problem_(problem), next_(problem.start.geometry().voxelCount()) {}

  void restart() override {
    const auto start = problem_.start.voxels<float>();
    phi_.assign(start.begin(), start.end());
  }

  float peakSpeed() override {
    float peak = 0;
    for (const float speed : problem_.speed.voxels<float>()) peak = std::max(peak, std::abs(speed));
    return peak;
  }

  void step(float dt) override {
    const Size& size = problem_.start.geometry().size;
    const int nx = static_cast<int>(size[0]), ny = static_cast<int>(size[1]), nz = static_cast<int>(size[2]);
    const auto speed = problem_.speed.voxels<float>();
    const float smoothness = problem_.smoothness;
    for (int k = 0, at = 0; k < nz; ++k) {
      for (int j = 0; j < ny; ++j) {
        for (int i = 0; i < nx; ++i, ++at)
          next_[at] = dense::stepVoxel(&phi_[at], speed[at], i, j, k, nx, ny, nz, smoothness, dt);
      }
    }
    phi_.swap(next_);
  }

  std::vector<float> phi() override { return phi_; }

 private:
  const DenseProblem& problem_;
  std::vector<float> phi_;
  std::vector<float> next_;
};

/// The textbook scheme's stable bound, with the margin that our solver keeps.
double adaptiveStep(const DenseProblem& problem, double peakSpeed) {
  const double axes = problem.start.geometry().is2d() ? 2 : 3;
  return 0.95 / (peakSpeed * std::sqrt(axes) + 2 * problem.smoothness * axes);
}

}  // namespace

DenseProblem::DenseProblem(const Case& chosen, const Image& image)
    : start(startField(chosen, image.geometry())),
      speed(image.toFloat().clone()),
      smoothness(static_cast<float>(chosen.parameters.number(setting::kSmoothness))),
      time(chosen.parameters.number(setting::kTime)) {
  const double lower = chosen.parameters.number(setting::kLower);
  const double upper = chosen.parameters.number(setting::kUpper);
  for (float& value : speed.voxels<float>())
    value = static_cast<float>(std::max(-1.0, 2 * std::min(value - lower, upper - value) / (upper - lower)));
}

std::unique_ptr<DenseSolver> makePlainSolver(const DenseProblem& problem) {
  return std::make_unique<PlainSolver>(problem);
}

PeerResult timeDense(DenseSolver& solver, const DenseProblem& problem, bool fixed, double mostSeconds) {
  PeerResult result;
  double timeLeft = 0;
  const double fixedStep = adaptiveStep(problem, 1);
  const Trial trial = [&] {
    solver.restart();
    solver.finish();
    timeLeft = problem.time;
    result.steps = 0;
    const Stopwatch clock;
    // Batches double, so that looking at the clock seldom empties a device's queue.
    while (timeLeft > 0 && clock.seconds() < mostSeconds) {
      for (const std::int64_t last = 2 * result.steps + 2; result.steps < last && timeLeft > 0;
           ++result.steps) {
        const double dt = std::min(timeLeft, fixed ? fixedStep : adaptiveStep(problem, solver.peakSpeed()));
        solver.step(static_cast<float>(dt));
        timeLeft -= dt;
      }
      solver.finish();
    }
    return clock.seconds() * problem.time / (problem.time - timeLeft);
  };
  result.seconds = medianSeconds({trial}).front();
  if (timeLeft > 0) {
    result.note = fmt::format(" (scaled from {} steps)", result.steps);
    result.steps = std::llround(static_cast<double>(result.steps) * problem.time / (problem.time - timeLeft));
  } else {
    result.mask = Mask(problem.start.geometry());
    std::ranges::transform(solver.phi(), result.mask.voxels().begin(), [](float phi) { return phi < 0; });
  }
  return result;
}

}  // namespace isofront::bench
