#include "core/document/segmenter.h"

#include <algorithm>
#include <utility>

#include "core/base/stopwatch.h"
#include "core/document/intensities.h"

namespace isofront {
namespace {

constexpr const char* kSolverLane = "solver";
constexpr double kAnimationFrameSeconds = 1.0 / 30;

Worker::Again nextFrame(const RunRequest& request, const Front& front, double secondsTaken) {
  if (front.stopped() || request.stepsPerFrame == 0) return {};
  const double rest = request.stepsPerFrame ? std::max(0.0, kAnimationFrameSeconds - secondsTaken) : 0;
  return std::chrono::milliseconds(static_cast<int>(1000 * rest));
}

}  // namespace

Segmenter::Segmenter(ComputeWorker& compute, Dispatch dispatch)
    : compute_(compute), dispatch_(std::move(dispatch)) {}

void Segmenter::setImage(Image image) {
  image_ = std::move(image);
  discarded_ = asked_;
  front_.reset();
  ++revision_;
  restart();
  frontChanged();
}

void Segmenter::setSteering(Setup setup, Marks marks) {
  const bool sameStart = setup.seeds == setup_.seeds && sameVoxels(marks.start, marks_.start);
  setup_ = std::move(setup);
  marks.locked = marks_.locked;
  marks_ = std::move(marks);
  restartEdited(sameStart);
}

void Segmenter::setBox(const std::optional<Region>& box) {
  if (std::exchange(setup_.box, box) != box) restartEdited(true);
}

void Segmenter::clearSeeds() {
  setup_ = {.box = setup_.box};
  startFrom(nullptr);
}

void Segmenter::reset() {
  marks_ = {};
  map_.reset();
  parameters_ = {};
  setSetup({});
}

void Segmenter::startFrom(const Label* label) {
  marks_.start = label ? label->voxels : SparseMask();
  marks_.startLabel = label ? label->style.value : 0;
  // A preset for finishing a mask would not grow a seed.
  if (!label && parameters_.isSet(setting::kPreset) && parameters_.choice(setting::kPreset) == "finish-mask")
    parameters_ = {};
  restartEdited();
}

void Segmenter::setMap(std::shared_ptr<const Scan> map) {
  map_ = std::move(map);
  parameters_.unset(setting::kLevel);
  if (map_) parameters_.set(setting::kModel, "map");
  restartEdited();
}

void Segmenter::setMark(SparseMask& mark, SparseMask voxels) {
  if (sameVoxels(mark, voxels)) return;
  mark = std::move(voxels);
  restartEdited(true);
}

void Segmenter::restartEdited(bool inPlace) {
  ++revision_;
  restart(inPlace);
  edited();
}

void Segmenter::addSeed(const Seed& seed) {
  setup_.seeds.push_back(seed);
  ++revision_;
  mode_ == RunMode::Live ? restart() : ask();
  edited();
}

void Segmenter::setParameters(Parameters parameters) {
  if (parameters == parameters_) return;
  const bool otherRun = parameters.flag(setting::kCompete) != parameters_.flag(setting::kCompete) ||
                        (map_ && parameters.choice(setting::kModel) != parameters_.choice(setting::kModel));
  parameters_ = std::move(parameters);
  ++revision_;
  mode_ == RunMode::Live || otherRun ? restart() : ask();
  edited();
}

ParameterList Segmenter::actingParameters() const {
  const std::string model = parameters_.choice(setting::kModel);
  ParameterList list = setting::ofModel(radarUnits_ && model == "auto" ? "speckle" : model);
  std::erase(list, &setting::kMargin);
  if (marks_.startLabel == 0) return list;
  std::erase(list, &setting::kCompete);
  list.insert(list.begin(), &setting::kMargin);
  return list;
}

void Segmenter::forgetIntensities() {
  setParameters(setting::withoutIntensities(parameters_));
}

void Segmenter::forgetTuning() {
  const Parameters preset =
      setting::resolved(Parameters().set(setting::kPreset, parameters_.choice(setting::kPreset)));
  const bool inUse = parameters_.isSet(setting::kPreset) &&
                     preset.choice(setting::kModel) == parameters_.choice(setting::kModel);
  setParameters(
      Parameters(inUse ? preset : Parameters()).overrideWith(setting::withoutIntensities(parameters_)));
}

Parameters Segmenter::parametersInForce() const {
  return (front_ ? Parameters(front_->parameters) : Parameters()).overrideWith(solverParameters());
}

/// Values that were set for another model are kept for a return to it, but must not act.
Parameters Segmenter::solverParameters() const {
  const std::string model = parameters_.choice(setting::kModel);
  Parameters chosen;
  chosen.set(setting::kModel, model);
  if (radarUnits_) chosen.set(kSarUnits, unitsName(*radarUnits_));
  // A preset that leaves out a threshold means that side to be open.
  const bool guess = model == "threshold" && !parameters_.isSet(setting::kPreset);
  if (guess && !setup_.seeds.empty() && !image_.empty()) {
    const IntensityRange around = rangeAround(image_, setup_.seeds.front().centre);
    chosen.set(setting::kLower, around.low).set(setting::kUpper, around.high);
  }
  for (const Parameter* parameter : actingParameters()) {
    const auto found = parameters_.values().find(parameter->name);
    if (found == parameters_.values().end()) continue;
    std::visit([&](const auto& value) { chosen.set(*parameter, value); }, found->second);
  }
  return chosen;
}

void Segmenter::setMode(RunMode mode) {
  if (mode == mode_) return;
  mode_ = mode;
  paused_ = false;
  restart();
}

void Segmenter::play() {
  const bool again = mode_ == RunMode::Live || (front_ && front_->stopped());
  mode_ = RunMode::Animate;
  paused_ = false;
  again ? restart() : ask();
}

void Segmenter::pause() {
  paused_ = true;
  if (mode_ == RunMode::Animate) ask();
}

void Segmenter::halt() {
  if (!busy()) return;
  waiting_.clear();
  mode_ = RunMode::Animate;
  pause();
}

void Segmenter::step() {
  if (mode_ == RunMode::Live) return;
  ++singleSteps_;
  pause();
}

void Segmenter::rewind() {
  if (front_ && !steered() && !busy()) return seek(0);  // The course stays.
  mode_ = RunMode::Animate;
  paused_ = true;
  restart();
}

void Segmenter::seek(std::int64_t step) {
  if (!front_) return;
  mode_ = RunMode::Animate;
  paused_ = true;
  waiting_.clear();
  setPlace(std::clamp<std::int64_t>(step, 0, front_->course.lastStep()));
  const Course::Moment* kept = front_->course.pictureNearest(place_);
  if (kept && std::abs(kept->status.steps - place_) < std::abs(front_->status.steps - place_)) {
    front_ = std::make_shared<const Front>(Front{.snapshot = *kept->picture,
                                                 .status = kept->status,
                                                 .parameters = front_->parameters,
                                                 .stepsPerSecond = front_->stepsPerSecond,
                                                 .course = front_->course});
    discarded_ = asked_;
    frontChanged();
  }
  ask();
}

void Segmenter::setPlace(std::int64_t step) {
  ++seeks_;
  place_ = step;
  seeking_ = true;
  singleSteps_ = 0;
}

void Segmenter::setStepsPerFrame(std::int64_t steps) {
  stepsPerFrame_ = steps;
  playing() ? ask() : changed();
}

void Segmenter::whenAtRest(std::function<void()> then) {
  if (!busy()) return then();
  waiting_.push_back(std::move(then));
  if (playing()) pause();
}

void Segmenter::fetchPhi(std::function<void(const Image&, const std::string&)> then) {
  whenAtRest([this, receiver = std::move(then)] {
    if (!front_) return receiver({}, problem_.empty() ? "There is no front. Place a seed first." : problem_);
    compute_.worker().post([solver = solver_, reply = dispatch_, receiver] {
      try {
        reply([receiver, phi = solver->phi()] { receiver(phi, {}); });
      } catch (const std::exception& failure) {
        reply([receiver, message = describeFailure(failure)] { receiver({}, message); });
      }
    });
  });
}

std::function<Image(const Region&)> Segmenter::speedReader() const {
  return [solver = front_ ? solver_ : nullptr](const Region& region) {
    return solver ? solver->speed(region) : Image();
  };
}

void Segmenter::restart(bool inPlace) {
  restartedAt_ = revision_;
  ++run_;
  setPlace(inPlace && mode_ == RunMode::Animate ? place() : 0);
  ask();
}

/// Stops the solver, and uses the time until the first seed to make it ready.
void Segmenter::standBy() {
  compute_.worker().replace(kSolverLane, [&compute = compute_, solver = solver_, image = image_] {
    try {
      if (!image.empty()) solver->prepare(compute.device(), image);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
      // The first request meets the same failure, and reports it.
    }
    return Worker::Again();
  });
}

void Segmenter::ask() {
  const std::int64_t number = ++asked_;
  if (image_.empty() || !seeded()) {
    standBy();
    discarded_ = number - 1;
    return receive({number});
  }
  RunRequest request{run_, image_, setup_, solverParameters(), singleSteps_};
  request.marks = marks_;
  request.seek = seeks_;
  request.place = place_;
  if (map_ && parameters_.choice(setting::kModel) == "map") request.setup.map = map_->image;
  if (mode_ == RunMode::Animate) request.stepsPerFrame = paused_ ? 0 : stepsPerFrame_;
  compute_.worker().replace(
      kSolverLane, [this, &compute = compute_, send = dispatch_, solver = solver_, request, number] {
        Reply reply{number};
        Worker::Again again;
        try {
          const Stopwatch watch;
          std::optional<Front> front;
          compute.attempt([&](Device& device) { front = solver->turn(device, request); });
          if (!front) return Worker::Again(0);
          reply.front = std::make_shared<const Front>(std::move(*front));
          again = nextFrame(request, *reply.front, watch.seconds());
        } catch (const std::exception& failure) {
          reply.problem = describeFailure(failure);
        }
        reply.last = !again;
        send([this, reply] { receive(reply); });
        return again;
      });
  changed();
}

/// A front for an older request is still shown: while a slider moves, there is no newer one.
void Segmenter::receive(const Reply& reply) {
  if (reply.request <= discarded_) return;
  front_ = reply.front;
  problem_ = reply.problem;
  if (reply.request == asked_) seeking_ = false;
  if (reply.last) answered_ = reply.request;
  frontChanged();
  changed();
  while (!busy() && !waiting_.empty()) {
    const auto then = std::move(waiting_.front());
    waiting_.erase(waiting_.begin());
    then();
  }
}

}  // namespace isofront
