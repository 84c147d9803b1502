#pragma once

#include <memory>
#include <optional>

#include "core/base/stopwatch.h"
#include "core/document/course.h"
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
  Course course;   ///< It reaches beyond this front after going back.

  [[nodiscard]] bool stopped() const { return status.state != RunState::Running; }
};

/// All that the solver should be doing. Each request is complete, so any can be dropped for a later one.
struct RunRequest {
  std::int64_t run = 0;  ///< A new number starts again from the set-up.
  Image image;
  Setup setup;  ///< Within one run, seeds may only be added.
  Parameters parameters;
  /// The single steps asked for since the last seek. Those not yet taken are taken first.
  std::int64_t singleSteps = 0;
  std::optional<std::int64_t> stepsPerFrame;  ///< 0 while paused; nothing for full speed.
  Marks marks;                                ///< They take the place of the set-up's start and barrier.
  std::int64_t seek = 0;  ///< A new number takes the front to the step `place` before all else.
  std::int64_t place = 0;
};

/// Brings a solver in line with requests, a turn at a time. It lives on the device's thread.
///
/// The solver is deterministic, so it goes back by running again from the seeds, with each change of the run
/// at the step at which it was made.
class SolverRun {
 public:
  /// Puts the image on the device ahead of the first request, and lets go of the one before.
  void prepare(Device& device, const Image& image);
  /// Works on the request for one short turn, and gives the front if it is time to show one. After an
  /// exception, the next request starts afresh.
  std::optional<Front> turn(Device& device, const RunRequest& request);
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
  /// What has been in force from a step on.
  struct Change {
    std::int64_t step = 0;
    Parameters parameters;
    std::size_t seeds = 0;  ///< The first so many of the set-up's.
  };
  void follow(const RunRequest& request);
  void startWith(const Change& first, const RunRequest& request);
  void apply(const Change& change, const RunRequest& request);
  bool replay(const RunRequest& request);
  void goOn(const RunRequest& request);
  bool work(const RunRequest& request);
  void advanceBriefly(std::int64_t lastStep);
  void advance(std::int64_t steps);
  Front publish(const RunRequest& request);

  std::optional<Device> device_;  ///< The solver's.
  std::unique_ptr<Solver> solver_;
  RunRequest followed_;
  /// The last front that was published. A new solver, as on another device, replays the run up to there.
  struct {
    std::int64_t run = 0, seek = 0, step = 0, singleSteps = 0;
  } shown_;
  std::int64_t sought_ = 0;
  DenseCopy start_;
  DenseCopy barrier_;
  std::vector<Change> changes_;  ///< The first is the start.
  std::size_t applied_ = 0;      ///< Those that the front has been through.
  bool seeking_ = false;
  bool edited_ = false;  ///< Whether the request has changed since the front last went on.
  std::int64_t singleStepsTaken_ = 0;
  Course course_;
  Stopwatch sinceStart_;
  double nextPicture_ = 0;  ///< In seconds since the start.
  std::int64_t steps_ = 0;  ///< Taken and timed since the run began.
  double seconds_ = 0;
};

}  // namespace isofront
