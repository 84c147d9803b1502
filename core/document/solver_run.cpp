#include "core/document/solver_run.h"

#include <algorithm>

#include "core/base/stopwatch.h"

namespace isofront {

Front SolverRun::frame(Device& device, const RunRequest& request) {
  try {
    const std::int64_t taken = request.run == followed_.run ? followed_.singleSteps : 0;
    follow(device, request);
    const Stopwatch watch;
    const std::int64_t before = solver_->status().steps;
    if (!request.stepsPerFrame) {
      advanceAtFullSpeed();
    } else if (const std::int64_t steps = *request.stepsPerFrame + request.singleSteps - taken; steps > 0) {
      solver_->advance(steps);
    }
    steps_ += solver_->status().steps - before;
    seconds_ += watch.seconds();
  } catch (const UsageError&) {
    throw;  // The solver is as it was.
  } catch (...) {
    solver_.reset();
    followed_ = {};
    throw;
  }
  Front front{solver_->snapshot(), solver_->status(), solver_->parameters()};
  if (front.stopped()) front.warnings = solver_->warnings();
  if (front.parameters.flag(setting::kCompete) && (front.stopped() || request.stepsPerFrame == 0))
    front.parts = LabelSet::fromLabelMap(solver_->labels());
  if (steps_ > 0) front.stepsPerSecond = static_cast<double>(steps_) / seconds_;
  return front;
}

Image SolverRun::phi() {
  if (!solver_) throw Error("The solver has failed, so it has no φ.");
  return solver_->phi();
}

Image SolverRun::speed(const Region& region) {
  return solver_ && followed_.run != 0 ? solver_->speed(region) : Image();
}

void SolverRun::prepare(Device& device, const Image& image) {
  const bool sameDevice = device_ && &device_->info() == &device.info();
  if (solver_ && sameDevice && image.bytes().data() == followed_.image.bytes().data()) return;
  solver_.reset();  // Frees the device's memory before more is asked for.
  followed_ = {.image = image};
  start_ = barrier_ = {};
  solver_ = std::make_unique<Solver>(device_.emplace(device), image);
}

const Mask& SolverRun::DenseCopy::of(const SparseMask& voxels) {
  if (!sameVoxels(voxels, sparse_)) dense_ = voxels.insideCount() > 0 ? voxels.toMask() : Mask();
  sparse_ = voxels;
  return dense_;
}

void SolverRun::follow(Device& device, const RunRequest& request) {
  prepare(device, request.image);
  if (request.run != followed_.run) {
    Setup setup = request.setup;
    setup.start = start_.of(request.marks.start);
    setup.barrier = barrier_.of(unionOf(request.marks.barrier, request.marks.locked));
    solver_->start(setup, request.parameters);
    steps_ = 0;
    seconds_ = 0;
  } else {
    if (request.parameters != followed_.parameters) solver_->setParameters(request.parameters);
    followed_.parameters = request.parameters;
    const auto& seeds = request.setup.seeds;
    const auto known = std::ssize(followed_.setup.seeds);
    if (std::ssize(seeds) > known) solver_->addSeeds({seeds.begin() + known, seeds.end()});
  }
  followed_ = request;
}

/// Waiting for the device costs time, so the batches grow. A step's cost grows with the front, though, so a
/// batch stays a small part of the run so far, and within what is left of the frame.
void SolverRun::advanceAtFullSpeed() {
  const Stopwatch frame;
  for (std::int64_t batch = 4; frame.seconds() < kFrameSeconds;) {
    const Stopwatch watch;
    const SolverStatus status = solver_->advance(batch);
    if (status.state != RunState::Running) return;
    const double fitting = static_cast<double>(batch) * (kFrameSeconds - frame.seconds()) / watch.seconds();
    batch = static_cast<std::int64_t>(std::clamp(fitting, 2.0, 8 + static_cast<double>(status.steps) / 8));
  }
}

}  // namespace isofront
