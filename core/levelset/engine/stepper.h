#pragma once

#include "core/levelset/engine/field.h"

namespace isofront::levelset {

/// Queues the launches that move a field. Between its calls, the field's copy of the run is up to date.
class Stepper {
 public:
  /// Builds the kernels for the field's kind of speed.
  explicit Stepper(Field& field);

  /// Takes at least `steps` steps, unless the run stops.
  void advance(std::int64_t steps);
  /// Counts what imprints have changed, and frees the slots that they left far from the front.
  void surveyImprints();
  /// Takes the model's statistics anew, and wakes every tile near the front with fresh coefficients.
  void wakeFront();

  /// How many steps the device should be given before the host looks again.
  [[nodiscard]] std::int64_t stepsPerLook() const;

 private:
  void queueLaunches(int first, int count);
  void queueSurvey(int roundEnd, bool imprinted);
  void queueFit(int roundEnd, bool all);
  [[nodiscard]] std::int64_t launchesToTimeLimit() const;

  Field& field_;
  Kernel advance_, survey_, conclude_, wakeFront_, countCells_, fitCells_;
  Launch surveyLaunch_;
  int launchesPerRound_;
};

}  // namespace isofront::levelset
