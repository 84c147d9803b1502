#pragma once

#include "core/levelset/solver.h"
#include "tests/bench/solver/cases.h"
#include "tests/bench/solver/timing.h"

namespace isofront::bench {

/// Our solver on one case, with its kernels built.
class OurRun {
 public:
  OurRun(Device& device, const Case& chosen);

  /// Times start() and run() of a new solver, which has kept no filtered image from an earlier run.
  [[nodiscard]] Trial trial();

  /// Both are of the latest trial.
  [[nodiscard]] const SolverStatus& status() const { return solver_->status(); }
  [[nodiscard]] Mask mask() { return solver_->mask(); }

  [[nodiscard]] const Image& image() const { return image_; }
  /// The time step with which a run begins.
  [[nodiscard]] double firstStep();
  /// Dice of the latest trial's mask against the CPU device's. NaN unless a GPU ran it and there is a CPU.
  [[nodiscard]] double diceAgainstCpu();
  /// Seconds for all of `isofront-cli segment`. NaN for a phantom, or where that program is missing.
  [[nodiscard]] double commandSeconds() const;

 private:
  Device& device_;
  Case case_;
  Image image_;
  std::unique_ptr<Solver> solver_;
};

}  // namespace isofront::bench
