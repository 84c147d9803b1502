#pragma once

#include <memory>
#include <optional>

#include "core/compute/device_list.h"
#include "tests/bench/solver/peers.h"

namespace isofront::bench {

/// The threshold model at unit spacing, for solvers that visit every voxel at every step.
struct DenseProblem {
  DenseProblem(const Case& chosen, const Image& image);

  Image start;
  Image speed;  ///< P
  float smoothness;
  double time;
};

class DenseSolver {
 public:
  virtual ~DenseSolver() = default;
  virtual void restart() = 0;
  /// The largest |P|, from a pass of its own over the image.
  virtual float peakSpeed() = 0;
  virtual void step(float dt) = 0;
  /// Waits for the steps so far.
  virtual void finish() {}
  virtual std::vector<float> phi() = 0;
};

/// The problem must outlive either solver.
std::unique_ptr<DenseSolver> makePlainSolver(const DenseProblem& problem);
std::unique_ptr<DenseSolver> makeOpenClSolver(const DenseProblem& problem, const DeviceInfo& device);

/// Times the steps alone, with a fixed step or the adaptive one. A run that passes `mostSeconds` is cut short
/// and its time scaled up, since every step costs the same.
PeerResult timeDense(DenseSolver& solver, const DenseProblem& problem, bool fixed, double mostSeconds);

}  // namespace isofront::bench
