#include "core/scene/sample.h"

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/scene/tiles.h"

namespace isofront {
namespace {

/// The median backscatter of any real scene lies between these, in dB, and that of raw numbers above.
constexpr float kLeastCalibrated = -45;
constexpr float kMostCalibrated = 5;

std::optional<SarUnits> unitsInLabel(std::string_view label) {
  std::string words = lowerCase(label);
  std::ranges::replace_if(words, [](unsigned char letter) { return std::isalnum(letter) == 0; }, ' ');
  const auto has = [all = split(words, ' ')](std::initializer_list<const char*> wanted) {
    return std::ranges::find_first_of(all, wanted) != all.end();
  };
  if (has({"db", "decibel", "decibels"})) return SarUnits::Decibels;
  if (has({"amplitude", "magnitude"})) return SarUnits::Amplitude;
  if (has({"power", "intensity"})) return SarUnits::Power;
  return {};
}

/// Calibrated products come as power or dB, and raw ones as amplitudes of some hundreds.
SarUnits unitsByValues(const SceneSample& sample, bool wholeNumbers) {
  if (sample.quantile(0.25) < -1) return SarUnits::Decibels;
  const float median = sample.quantile(0.5);
  return wholeNumbers || (median > 3 && median < 3000) ? SarUnits::Amplitude : SarUnits::Power;
}

}  // namespace

SceneSample::SceneSample(const Scene& scene) {
  // The second round finds a small patch of data in a large scene.
  for (const std::int64_t across : {6, 24}) {
    for (const Region& window : sampleWindows(scene.grid(), 24, across)) {
      const Image values = scene.values(window);
      std::ranges::copy_if(values.voxels<float>(), std::back_inserter(sorted_),
                           [](float value) { return std::abs(value) > 0; });
    }
    if (!empty()) break;
  }
  std::ranges::sort(sorted_);
}

float SceneSample::quantile(double share) const {
  return empty() ? NAN : sorted_[std::lround(share * static_cast<double>(sorted_.size() - 1))];
}

float SceneSample::leastPositive() const {
  const auto found = std::ranges::upper_bound(sorted_, 0);
  return found != sorted_.end() ? *found : NAN;
}

float SceneSample::medianDecibels(SarUnits units) const {
  float median = quantile(0.5);
  convertUnits({&median, 1}, units, SarUnits::Decibels);
  return median;
}

float floorDecibels(const Scene& scene) {
  const SceneInfo& info = scene.info();
  if (info.units == SarUnits::Decibels) return kDarkestDecibels;
  float level = info.wholeNumbers ? 1 : SceneSample(scene).leastPositive();
  convertUnits({&level, 1}, info.units, SarUnits::Decibels);
  return std::isnan(level) ? kDarkestDecibels : level - 3;
}

void settleUnits(SceneInfo& info, const Scene& scene, std::optional<SarUnits> stated,
                 std::string_view label) {
  const std::optional<SarUnits> known = stated ? stated : unitsInLabel(label);
  info.unitsGuessed = !known;
  info.calibrated = false;
  if (known && *known != SarUnits::Decibels && info.wholeNumbers) {
    info.units = *known;
    return;
  }
  const SceneSample sample(scene);
  info.units = known.value_or(unitsByValues(sample, info.wholeNumbers));
  const float median = sample.medianDecibels(info.units);
  info.calibrated = (info.units == SarUnits::Decibels || !info.wholeNumbers) && median > kLeastCalibrated &&
                    median < kMostCalibrated;
}

ScenePointer sceneWithUnits(const Image& image, std::optional<SarUnits> stated, SceneInfo info) {
  const ScenePointer plain = sceneOf(image, std::move(info));
  SceneInfo settled = plain->info();
  settleUnits(settled, *plain, stated);
  return sceneOf(image, std::move(settled));
}

}  // namespace isofront
