#include "core/levelset/solver.h"

#include <fmt/format.h>

#include <cmath>

#include "core/levelset/engine/invariants.h"
#include "core/levelset/engine/readout.h"
#include "core/levelset/engine/speed_view.h"
#include "core/levelset/explain.h"
#include "core/levelset/models/constraints.h"

namespace isofront {
namespace {

std::vector<Image> checkedChannels(std::vector<Image> channels) {
  if (channels.empty() || channels.size() > levelset::GUIDE_PARTS) {
    throw UsageError(fmt::format("The solver takes 1 to {} channels, not {}.", int{levelset::GUIDE_PARTS},
                                 channels.size()));
  }
  bool mixed = false;
  for (const Image& channel : channels) {
    if (channel.geometry().size != channels.front().geometry().size)
      throw UsageError("The channels differ in size.");
    mixed = mixed || channel.type() != channels.front().type();
  }
  for (Image& channel : channels) channel = mixed ? channel.toFloat() : channel;
  return channels;
}

}  // namespace

struct Solver::Implementation {
  Implementation(Device& chosen, const std::vector<Image>& images)
      : device(chosen), channels(checkedChannels(images)), guides(chosen) {
    field.emplace(device, levelset::Tiling(geometry(), device.shape(), false));
    guides.of({channels.front()}, {}, geometry().region());
  }

  [[nodiscard]] const Geometry& geometry() const { return channels.front().geometry(); }

  /// Makes the model, then either begins anew or goes on from the present front with the seeds after the
  /// known ones.
  void apply(const Setup& newSetup, const Parameters& wanted, bool restart, std::size_t knownSeeds) {
    using namespace levelset;
    checkSetup(newSetup, geometry());
    Parameters chosen = setting::resolved(wanted);
    const bool competing = restart ? chosen.flag(setting::kCompete) : !field->labels.empty();
    if (competing && (newSetup.seeds.size() > UINT16_MAX || !newSetup.start.empty())) {
      throw UsageError(
          fmt::format("Competing fronts grow from up to {} seeds, and not from a start mask.", UINT16_MAX));
    }
    const Tiling tiling(geometry(), device.shape(), competing);
    const Problem problem{device, channels, newSetup, tiling, guides, chosen};
    Drive drive = makeDrive(problem);
    const StartShape shape = restart || chosen.isSet(setting::kMargin) ? shapeOfStart(problem) : StartShape();
    drive.constraints = makeConstraints(problem, shape);

    stepper.reset();
    if (!field || tiling.stepsPerLaunch != field->tiling().stepsPerLaunch) field.emplace(device, tiling);
    field->drive = std::move(drive);
    if (restart) {
      field->labels = device.allocate(competing ? geometry().voxelCount() * sizeof(std::uint16_t) : 0);
      field->clear();
      snapshot = FrontSnapshot(geometry());
      snapshotAt = FIRST_LAUNCH;
    } else {
      field->resume();
    }
    Stepper prepared(*field);
    const std::vector<Seed> added(newSetup.seeds.begin() + static_cast<std::ptrdiff_t>(knownSeeds),
                                  newSetup.seeds.end());
    imprint(*field, prepared, toBalls(added, geometry(), static_cast<int>(knownSeeds) + 1),
            restart ? shape : StartShape());
    stepper.emplace(std::move(prepared));
    setup = newSetup;
    requested = wanted;
    parameters = std::move(chosen);
    updateStatus();
    if (restart) startVoxels = status.voxels;
  }

  void requireRun() const {
    if (!stepper) throw std::logic_error("The solver has not been started.");
  }

  void updateStatus() {
    const levelset::Control& control = field->control();
    const double tick = field->tiling().unit / double{levelset::TICKS_PER_UNIT};
    constexpr std::array kStates = {RunState::Running, RunState::Settled, RunState::TimeReached};
    status = {.state = kStates.at(field->run().state),
              .steps = control.steps,
              .time = static_cast<double>(control.time) * tick,
              .timeStep = control.stepTicks * tick,
              .voxels = levelset::valueOf(field->run().voxels),
              .tileUpdates = control.tileUpdates};
    const double limit = parameters.find(setting::kTime).value_or(-1);
    if (std::abs(status.time - limit) <= tick) status.time = limit;
  }

  Device& device;
  std::vector<Image> channels;
  levelset::Guides guides;
  std::optional<levelset::Field> field;
  std::optional<levelset::Stepper> stepper;
  Setup setup;
  Parameters requested;
  Parameters parameters;
  SolverStatus status;
  std::int64_t startVoxels = 0;
  FrontSnapshot snapshot;
  int snapshotAt = 0;
};

Solver::Solver(Device& device, const Image& image) : Solver(device, std::vector{image}) {}

Solver::Solver(Device& device, const std::vector<Image>& channels)
    : implementation_(std::make_unique<Implementation>(device, channels)) {}

Solver::~Solver() = default;

void Solver::start(const Setup& setup, const Parameters& parameters) {
  implementation_->apply(setup, parameters, true, 0);
}

void Solver::setParameters(const Parameters& parameters) {
  implementation_->requireRun();
  implementation_->apply(implementation_->setup, parameters, false, implementation_->setup.seeds.size());
}

void Solver::addSeeds(const std::vector<Seed>& seeds) {
  implementation_->requireRun();
  Setup setup = implementation_->setup;
  setup.seeds.append_range(seeds);
  implementation_->apply(setup, implementation_->requested, false, implementation_->setup.seeds.size());
}

SolverStatus Solver::advance(std::int64_t steps) {
  implementation_->requireRun();
  implementation_->stepper->advance(steps);
  implementation_->updateStatus();
  return status();
}

SolverStatus Solver::run(const Progress& progress) {
  implementation_->requireRun();
  const Geometry& geometry = implementation_->geometry();
  const double length = static_cast<double>(geometry.size[0]) * geometry.spacing[0];
  const auto limit = parameters().find(setting::kTime);
  while (status().state == RunState::Running) {
    // Without a limit the end is unknown: the bar is half full once a front could have crossed the image.
    const double time = status().time;
    progress.report(limit ? time / std::max(*limit, 1e-30) : time / (time + length));
    advance(implementation_->stepper->stepsPerLook());
  }
  return status();
}

const SolverStatus& Solver::status() const {
  return implementation_->status;
}

const Parameters& Solver::parameters() const {
  return implementation_->parameters;
}

Warnings Solver::warnings() {
  const Implementation& self = *implementation_;
  self.requireRun();
  return levelset::explain(self.field->drive.guide, self.setup, self.geometry(), self.parameters,
                           self.startVoxels, self.status.voxels);
}

FrontSnapshot Solver::snapshot() {
  Implementation& self = *implementation_;
  self.requireRun();
  self.snapshot = levelset::readSnapshot(*self.field, self.snapshot, self.snapshotAt - 1);
  self.snapshotAt = self.field->control().launch;
  return self.snapshot;
}

Mask Solver::mask() {
  return snapshot().toMask();
}

Image Solver::labels() {
  const Mask inside = mask();
  return implementation_->field->labels.empty() ? inside.image()
                                                : levelset::readLabels(*implementation_->field, inside);
}

std::vector<std::string> Solver::brokenInvariants() {
  implementation_->requireRun();
  return levelset::InvariantChecker(*implementation_->field, implementation_->geometry()).findings();
}

Image Solver::speed(const Region& region) {
  implementation_->requireRun();
  const Geometry& geometry = implementation_->geometry();
  const Region inside = region.intersection(geometry.region());
  return inside.voxelCount() > 0 ? levelset::readSpeed(*implementation_->field, geometry, inside) : Image();
}

Image Solver::phi() {
  implementation_->requireRun();
  return levelset::readPhi(*implementation_->field, implementation_->geometry());
}

}  // namespace isofront
