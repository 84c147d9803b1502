#pragma once

#include "core/levelset/engine/tiling.h"
#include "core/levelset/models/guides.h"
#include "core/levelset/settings.h"

namespace isofront::levelset {

/// What a model is made from.
struct Problem {
  Device& device;
  const std::vector<Image>& channels;
  const Setup& setup;
  const Tiling& tiling;
  Guides& guides;
  Parameters& parameters;  ///< The model fills in the values that it chooses.

  [[nodiscard]] const Geometry& geometry() const { return channels.front().geometry(); }
  /// The working box, or the whole image.
  [[nodiscard]] Region box() const {
    return setup.box.value_or(geometry().region()).intersection(geometry().region());
  }
  /// The parameter's value, which becomes `fallback` if it has none.
  double settle(const Parameter& parameter, double fallback) const;
  /// The images after the Gaussian that kDenoise asks for.
  [[nodiscard]] const Guide& denoised(const std::vector<Image>& images) const;
};

/// All of a drive but its constraints. Throws UsageError for parameters that contradict each other.
Drive makeDrive(const Problem& problem);

// Each sets the kind, the guide and its own fields of the model.
Drive thresholdDrive(const Problem& problem);
Drive mapDrive(const Problem& problem);
Drive edgeDrive(const Problem& problem);
Drive regionDrive(const Problem& problem);
Drive localDrive(const Problem& problem);
Drive speckleDrive(const Problem& problem);
/// On the latest guide that the problem's Guides made.
Drive regionDrive(const Problem& problem, const Guide& guide);

/// The seeds in the kernels' unit, labelled in order from `firstLabel` where they have no label of their own.
std::vector<Ball> toBalls(const std::vector<Seed>& seeds, const Geometry& geometry, int firstLabel = 1);

}  // namespace isofront::levelset
