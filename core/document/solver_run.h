#pragma once

#include <memory>
#include <optional>

#include "core/document/marks.h"
#include "core/image/label_set.h"
#include "core/levelset/solver.h"

namespace isofront {

/// The solver's state at one moment. It never changes once published.
struct Front {
  FrontSnapshot snapshot;
  SolverStatus status;
  Parameters parameters;  ///< With the values that were chosen from the data.
  Warnings warnings;
  double stepsPerSecond = 0;
  LabelSet parts;  ///< One label for each competing front, once they have stopped or paused.

  [[nodiscard]] bool stopped() const { return status.state != RunState::Running; }
};

/// All that the solver should be doing. Each request is complete, so any can be dropped for a later one.
struct RunRequest {
  std::int64_t run = 0;  ///< A new number starts again from the set-up.
  Image image;
  Setup setup;  ///< Within one run, seeds may only be added.
  Parameters parameters;
  /// The single steps asked for since the run began. Those not yet taken are taken first.
  std::int64_t singleSteps = 0;
  std::optional<std::int64_t> stepsPerFrame;  ///< 0 while paused; nothing for full speed.
  Marks marks;                                ///< They take the place of the set-up's start and barrier.
};

/// Brings a solver in line with requests, a frame at a time. It lives on the device's thread.
class SolverRun {
 public:
  /// About how long a frame at full speed takes, and so how long a newer request may have to wait.
  static constexpr double kFrameSeconds = 0.04;

  /// Puts the image on the device ahead of the first request, and lets go of the one before.
  void prepare(Device& device, const Image& image);
  /// Works on the request for one frame. After an exception, the next request starts afresh.
  Front frame(Device& device, const RunRequest& request);
  /// φ of the last frame.
  Image phi();
  /// See Solver::speed(). Empty where no run has begun.
  Image speed(const Region& region);

 private:
  /// A set as the solver takes it, kept until the set changes.
  class DenseCopy {
   public:
    const Mask& of(const SparseMask& voxels);

   private:
    SparseMask sparse_;
    Mask dense_;
  };
  void follow(Device& device, const RunRequest& request);
  void advanceAtFullSpeed();

  std::optional<Device> device_;  ///< The solver's.
  std::unique_ptr<Solver> solver_;
  RunRequest followed_;
  DenseCopy start_;
  DenseCopy barrier_;
  std::int64_t steps_ = 0;  ///< Taken and timed since the run began.
  double seconds_ = 0;
};

}  // namespace isofront
