#include "core/document/solver_run.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace isofront {

std::optional<Front> SolverRun::turn(Device& device, const RunRequest& request) {
  try {
    prepare(device, request.image);
    follow(request);
    return work(request) ? std::optional(publish(request)) : std::nullopt;
  } catch (const UsageError&) {
    throw;  // The solver is as it was.
  } catch (...) {
    solver_.reset();
    followed_ = {};
    throw;
  }
}

/// Returns whether it is time to show the front.
bool SolverRun::work(const RunRequest& request) {
  if (seeking_ && !replay(request)) return false;
  const std::int64_t steps = request.stepsPerFrame.value_or(0) + request.singleSteps - singleStepsTaken_;
  if (edited_ || steps > 0 || !request.stepsPerFrame) goOn(request);
  singleStepsTaken_ = request.singleSteps;
  if (request.stepsPerFrame) {
    if (steps > 0) advance(steps);
    return true;
  }
  advanceBriefly(std::numeric_limits<std::int64_t>::max());
  return solver_->status().state != RunState::Running || sinceStart_.seconds() >= nextPicture_;
}

/// Each picture costs the views and the mesher time that a CPU device could solve in, so they become rarer.
Front SolverRun::publish(const RunRequest& request) {
  constexpr double kLongestWait = 0.3;
  Front front{solver_->snapshot(), solver_->status(), solver_->parameters()};
  if (front.stopped()) front.warnings = solver_->warnings();
  if (front.parameters.flag(setting::kCompete) && (front.stopped() || request.stepsPerFrame == 0))
    front.parts = LabelSet::fromLabelMap(solver_->labels());
  if (steps_ > 0) front.stepsPerSecond = static_cast<double>(steps_) / seconds_;
  course_.note(front.status, &front.snapshot);
  front.course = course_;
  shown_ = {request.run, request.seek, front.status.steps, singleStepsTaken_};
  nextPicture_ = sinceStart_.seconds() + std::min(sinceStart_.seconds(), kLongestWait);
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

void SolverRun::follow(const RunRequest& request) {
  const bool resumes = request.run != followed_.run && request.run == shown_.run;
  if (resumes) {
    startWith(changes_.front(), request);
    edited_ = true;
  } else if (request.run != followed_.run) {
    const Change first{0, request.parameters, request.setup.seeds.size()};
    const Stopwatch watch;
    startWith(first, request);
    changes_ = {first};
    course_ = {};
    course_.note(solver_->status());
    edited_ = false;
    sinceStart_ = watch;
    nextPicture_ = seconds_ = 0;
    steps_ = 0;
  } else {
    edited_ |= request.parameters != followed_.parameters ||
               request.setup.seeds.size() != followed_.setup.seeds.size();
    if (request.seek != followed_.seek && request.place < solver_->status().steps)
      startWith(changes_.front(), request);
  }
  if (request.run != followed_.run || request.seek != followed_.seek) {
    const bool catchesUp = resumes && request.seek == shown_.seek;
    seeking_ = true;
    sought_ = catchesUp ? shown_.step : request.place;
    singleStepsTaken_ = catchesUp ? shown_.singleSteps : 0;
  }
  followed_ = request;
}

void SolverRun::startWith(const Change& first, const RunRequest& request) {
  Setup setup = request.setup;
  setup.seeds.resize(first.seeds);
  setup.start = start_.of(request.marks.start);
  setup.barrier = barrier_.of(unionOf(request.marks.barrier, request.marks.locked));
  solver_->start(setup, first.parameters);
  applied_ = 1;
}

void SolverRun::apply(const Change& change, const RunRequest& request) {
  const Change& before = changes_[applied_ - 1];
  const auto seeds = std::span(request.setup.seeds).first(change.seeds).subspan(before.seeds);
  if (change.parameters != before.parameters) solver_->setParameters(change.parameters);
  if (!seeds.empty()) solver_->addSeeds({seeds.begin(), seeds.end()});
  ++applied_;
}

/// Takes one turn towards the place that was sought, and returns whether the front is there.
bool SolverRun::replay(const RunRequest& request) {
  const SolverStatus& status = solver_->status();
  const auto changeDue = [&] { return applied_ < changes_.size() && changes_[applied_].step <= sought_; };
  const std::int64_t goal = changeDue() ? changes_[applied_].step : sought_;
  advanceBriefly(goal);
  if (status.steps < goal && status.state == RunState::Running) {
    if (!course_.lacksPicture(status.steps)) return false;
    const FrontSnapshot picture = solver_->snapshot();
    course_.note(status, &picture);
  } else if (changeDue()) {
    apply(changes_[applied_], request);
  } else {
    seeking_ = false;
  }
  return !seeking_;
}

/// Puts the request's values in force. Where that leaves the way that the run took before, the rest of that
/// way is forgotten.
void SolverRun::goOn(const RunRequest& request) {
  const Change wanted{solver_->status().steps, request.parameters, request.setup.seeds.size()};
  const Change& present = changes_[applied_ - 1];
  const bool differs = wanted.parameters != present.parameters || wanted.seeds != present.seeds;
  if (differs || applied_ < changes_.size()) {
    const std::size_t kept = applied_;
    if (differs) apply(wanted, request);
    changes_.resize(kept);
    if (differs) changes_.push_back(wanted);
    course_.cutFrom(wanted.step);
    course_.note(solver_->status());
  }
  edited_ = false;
}

/// Waiting for the device costs time, so the batches grow. A step's cost grows with the front, though, so a
/// batch stays a small part of the run so far, and within what is left of the turn.
void SolverRun::advanceBriefly(std::int64_t lastStep) {
  constexpr double kTurnSeconds = 0.025;  // About how long a newer request may have to wait.
  const SolverStatus& status = solver_->status();
  const Stopwatch turn;
  double batch = 4;
  while (turn.seconds() < kTurnSeconds && status.state == RunState::Running && status.steps < lastStep) {
    const Stopwatch watch;
    advance(std::min(static_cast<std::int64_t>(batch), lastStep - status.steps));
    const double fitting = std::floor(batch) * (kTurnSeconds - turn.seconds()) / watch.seconds();
    batch = std::clamp(fitting, 2.0, 8 + static_cast<double>(status.steps) / 8);
  }
}

void SolverRun::advance(std::int64_t steps) {
  const Stopwatch watch;
  const std::int64_t before = solver_->status().steps;
  course_.note(solver_->advance(steps));
  steps_ += solver_->status().steps - before;
  seconds_ += watch.seconds();
}

}  // namespace isofront
