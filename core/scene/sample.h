#pragma once

#include "core/scene/scene.h"

namespace isofront {

/// Values from all over a scene, in rising order, without no-data and zeros. Zeros have no level in dB.
class SceneSample {
 public:
  explicit SceneSample(const Scene& scene);

  [[nodiscard]] bool empty() const { return sorted_.empty(); }
  /// NaN for an empty sample.
  [[nodiscard]] float quantile(double share) const;
  /// NaN if there is none.
  [[nodiscard]] float leastPositive() const;
  /// The median in dB, if the values are in these units.
  [[nodiscard]] float medianDecibels(SarUnits units) const;

 private:
  std::vector<float> sorted_;
};

/// A level in dB for zeros, which would otherwise take over a display or a mean: just below nearly all else.
float floorDecibels(const Scene& scene);

/// Sets `units`, `unitsGuessed` and `calibrated`. `stated` comes first, then what `label` (a file's word for
/// the unit, or a band's name) says, then a guess from the values of `scene`.
void settleUnits(SceneInfo& info, const Scene& scene, std::optional<SarUnits> stated,
                 std::string_view label = {});

/// The image as a scene, with its units settled.
ScenePointer sceneWithUnits(const Image& image, std::optional<SarUnits> stated, SceneInfo info = {});

}  // namespace isofront
