#include "core/sar/water_speckle.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/scene/looks.h"

namespace isofront {
namespace {

constexpr double kUsualLooks = 4.4;
/// Texture lowers the estimate for a scene of the usual looks, but not this far.
constexpr double kFewLooks = 3;

/// The mean of speckle in dB, by the series of the digamma function.
double meanDecibels(double looks) {
  const double next = looks + 1;
  const double digamma = std::log(next) - 1 / (2 * next) - 1 / (12 * next * next) - 1 / looks;
  return 10 / std::numbers::ln10 * (digamma - std::log(looks));
}

double inTenths(double value) {
  return std::round(10 * value) / 10;
}

}  // namespace

SpeckleAllowance allowForSpeckle(const DateBands& date) {
  // Resampling adds looks to those of the product, and noise takes some from the darker band.
  double looks = date.band->info().looks.value_or(1);
  for (const ScenePointer& band : {date.band, date.coPolarised}) {
    if (band && looks < kFewLooks) looks = std::max(looks, estimateLooksOfLand(*band));
  }
  if (looks >= kFewLooks) return {};
  return {inTenths(SpeckleAllowance().sigma * std::sqrt(kUsualLooks / looks)),
          inTenths(meanDecibels(kUsualLooks) - meanDecibels(looks))};
}

}  // namespace isofront
