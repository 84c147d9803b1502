#include "core/levelset/engine/stepper.h"

#include <algorithm>
#include <cmath>

namespace isofront::levelset {
namespace {

/// On a CPU, a thread with fewer tiles than this spends more on meeting the others than it gains.
constexpr int kTilesPerThread = 24;
/// A thread that gives up waiting is lost until the next call, so calls end after this many tiles a thread.
constexpr int kTilesPerCall = 4000;

ProgramSource advanceSource(const Field& field) {
  const Tiling& tiling = field.tiling();
  ProgramSource source = tiling.group == 1
                             ? tiling.program({"speed.cl", "launch.cl", "stencil.cl", "wake_cpu.cl",
                                               "schedule_cpu.cl", "advance_cpu.cl"})
                             : tiling.program({"speed.cl", "launch.cl", "stencil.cl", "advance_gpu.cl"});
  source.defines["STEPS"] = std::to_string(tiling.stepsPerLaunch);
  source.defines["GROUP"] = std::to_string(tiling.group);
  source.defines["EQUAL_SPACING"] = tiling.inverseSquares() == (tiling.tile[2] > 1 ? 3 : 2) ? "1" : "0";
  source.defines["COMPETING"] = field.labels.empty() ? "0" : "1";
  field.drive.defineModel(source);
  return source;
}

}  // namespace

Stepper::Stepper(Field& field)
    : field_(field),
      launchesPerRound_(
          (field.drive.cells.empty() && field.drive.model.creeps == 0 ? ROUND_STEPS : SHORT_ROUND_STEPS) /
          field.tiling().stepsPerLaunch) {
  Device& device = field.device();
  const bool cpu = field.tiling().group == 1;
  advance_ = device.kernel(advanceSource(field), "advance");
  ProgramSource source = field.tiling().program({"tally.cl", "survey.cl"});
  source.defines["TALLIES"] = field.drive.cells.empty() ? "0" : "1";
  source.defines["SURVEY_RUN"] = cpu ? "64" : "1";
  source.defines["LANES"] = "8";  // On a GPU too, as one work-item reads a whole tile.
  survey_ = device.kernel(source, "survey");
  conclude_ = device.kernel(source, "conclude");
  wakeFront_ = device.kernel(source, "wakeFront");
  if (!field.drive.cells.empty()) {
    source = field.tiling().program({"tally.cl", "statistics.cl"});
    source.defines["LOCAL_FITS"] = field.drive.kind == SpeedKind::Local ? "1" : "0";
    countCells_ = device.kernel(source, "countCells");
    fitCells_ = device.kernel(source, "fitCells");
  }
  const auto units = static_cast<std::size_t>(device.info().computeUnits);
  surveyLaunch_ = cpu ? Launch::linear(units, 1) : Launch::linear(units * 256, 64);
}

std::int64_t Stepper::stepsPerLook() const {
  // Looking stalls a GPU for as long as several steps take. A CPU needs it to choose the number of threads,
  // which a short front in 2D is slow to raise.
  if (field_.device().info().gpu) return 8 * ROUND_STEPS;
  const bool shortFront = field_.tiling().tile[2] == 1 && field_.control().awake < 2 * kTilesPerThread;
  return shortFront ? 4 * ROUND_STEPS : ROUND_STEPS;
}

void Stepper::queueLaunches(int first, int count) {
  const std::size_t group = field_.tiling().group;
  const auto units = static_cast<std::size_t>(field_.device().info().computeUnits);
  std::size_t groups = std::min<std::size_t>(units * (2048 / group), field_.tiling().grid.tileCount);
  int perCall = 1;
  if (group == 1) {
    const int awake = field_.control().awake;
    // The cores of a GPU do not see each other's writes within a kernel.
    const std::size_t most = field_.device().info().gpu ? 1 : std::min<std::size_t>(units, MOST_THREADS);
    groups = std::clamp<std::size_t>(awake / kTilesPerThread, 1, most);
    perCall = 1 + static_cast<int>(groups) * kTilesPerCall / (awake + 1);
  }
  for (int launch = first; launch < first + count; launch += perCall) {
    field_.launch(advance_, Launch::linear(groups * group, group), launch,
                  std::min(perCall, first + count - launch), field_.capacity(), field_.keptSlots(),
                  field_.coefficients(), field_.labels);
  }
}

void Stepper::queueSurvey(int roundEnd, bool imprinted) {
  field_.launch(survey_, surveyLaunch_, roundEnd, static_cast<int>(imprinted));
  if (!imprinted && !field_.drive.cells.empty()) queueFit(roundEnd, false);
  field_.launch(conclude_, Launch(), roundEnd, static_cast<int>(imprinted));
}

/// At most, as the coefficients may all be at their largest.
std::int64_t Stepper::launchesToTimeLimit() const {
  const Model& model = field_.drive.model;
  if (model.timeLimit < 0) return INT32_MAX;
  const double ticks =
      model.fixedStep > 0
          ? static_cast<double>(model.fixedStep)
          : double{TICKS_PER_UNIT} / (1.001 * std::max(1.0F, jointRate(model.baseRate, model.ratePerPeak)));
  const auto left = static_cast<double>(model.timeLimit - field_.control().time);
  return 1 + static_cast<std::int64_t>(left / (ticks * field_.tiling().stepsPerLaunch));
}

void Stepper::advance(std::int64_t steps) {
  const int perLaunch = field_.tiling().stepsPerLaunch;
  const std::int64_t goal =
      field_.control().launch + (std::min<std::int64_t>(steps, 1 << 30) + perLaunch - 1) / perLaunch;
  while (field_.run().state == RUNNING && field_.control().launch < goal) {
    field_.reserve(field_.control().awake);
    int launch = field_.control().launch;
    const auto end = static_cast<int>(
        std::min(goal, launch + std::min(stepsPerLook() / perLaunch, launchesToTimeLimit())));
    while (launch < end) {
      const int roundEnd = launch + launchesPerRound_ - (launch - FIRST_LAUNCH) % launchesPerRound_;
      const int count = std::min(end, roundEnd) - launch;
      queueLaunches(launch, count);
      queueSurvey(roundEnd, false);
      launch += count;
    }
    field_.fetch();
  }
}

void Stepper::surveyImprints() {
  queueSurvey(0, true);
}

void Stepper::queueFit(int roundEnd, bool all) {
  const Buffer& cells = field_.drive.cells;
  if (!cells.empty()) {
    const std::size_t items = std::min(cells.bytes() / sizeof(Cell), surveyLaunch_.items[0]);
    field_.launch(fitCells_, Launch::linear(items, surveyLaunch_.group[0]), roundEnd, static_cast<int>(all));
  }
  field_.launch(wakeFront_, surveyLaunch_, roundEnd, static_cast<int>(all));
}

void Stepper::wakeFront() {
  if (!field_.drive.cells.empty()) {
    field_.drive.cells.fill(0);
    field_.launch(countCells_, surveyLaunch_);
  }
  queueFit(0, true);
  field_.fetch();
}

}  // namespace isofront::levelset
