#include "core/selftest/selftest.h"

#include <algorithm>

#include "core/base/stopwatch.h"
#include "core/levelset/solver.h"

namespace isofront {

DeviceCheck checkPhantom(Device& device, const Phantom& phantom, const Parameters& parameters,
                         const Progress& progress) try {
  // On a faulty device a front may never settle. A sound one needs a fraction of these steps.
  constexpr int kMostSteps = 10000;
  constexpr int kStepsAtOnce = 100;
  DeviceCheck check;
  Solver solver(device, phantom.image);
  const auto solve = [&](double done) {
    const Stopwatch clock;
    solver.start({.seeds = {{phantom.seed}}}, parameters);
    for (int steps = 0; steps < kMostSteps && solver.status().state == RunState::Running;
         steps += kStepsAtOnce) {
      progress.report(done);
      solver.advance(kStepsAtOnce);
    }
    check.seconds = clock.seconds();
    return solver.mask();
  };
  const Mask first = solve(0);
  const Mask second = solve(0.8);  // The first run also builds the kernels.
  check.score = compareWithAnswer(phantom, second);
  check.voxels = second.insideCount();
  if (!check.score.good()) {
    check.fault = "The result is not the known answer.";
  } else if (solver.status().state != RunState::Settled) {
    check.fault = "The front did not settle.";
  } else if (!std::ranges::equal(first.voxels(), second.voxels())) {
    check.fault = "Two runs gave different results.";
  }
  return check;
} catch (const Cancelled&) {
  throw;
} catch (const Error& failure) {
  return {.fault = failure.what()};
}

std::vector<DeviceCheck> checkDevice(Device& device, const Progress& progress) {
  struct Task {
    const char* name;
    Phantom phantom;
    Parameters parameters;
  };
  const Phantom ball = ballPhantom();
  const std::vector<Task> tasks{
      {"3D ball, threshold", ball, Parameters().set(setting::kLower, kPhantomThreshold)},
      {"3D ball, auto", ball, {}},
      {"2D ring, region", ringPhantom(), Parameters().set(setting::kModel, "region")}};
  std::vector<DeviceCheck> checks;
  for (const Task& task : tasks) {
    const double done = checks.size();
    const Progress stage = progress.stage(done / tasks.size(), (done + 1) / tasks.size());
    checks.push_back(checkPhantom(device, task.phantom, task.parameters, stage));
    checks.back().name = task.name;
  }
  return checks;
}

}  // namespace isofront
