#include "core/scene/units.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "core/base/error.h"
#include "core/base/text.h"

namespace isofront {
namespace {

constexpr std::array<std::string_view, 4> kUnitNames = {"amplitude", "power", "db", "complex"};
constexpr float kOctavesPerDecibel = std::numbers::ln10_v<float> / std::numbers::ln2_v<float> / 10;
constexpr float kDarkestPower = 1e-10F;

void toPower(std::span<float> values, SarUnits from) {
  if (from == SarUnits::Decibels) {
    for (float& value : values) value = std::exp2(std::min(value * kOctavesPerDecibel, 120.0F));
  } else if (from == SarUnits::Power) {
    for (float& value : values) value = std::max(value, 0.0F);
  } else {
    for (float& value : values) value = std::max(value, 0.0F) * value;
  }
}

}  // namespace

std::string_view unitsName(SarUnits units) {
  return kUnitNames.at(static_cast<std::size_t>(units));
}

std::optional<SarUnits> unitsNamed(std::string_view name) {
  const std::string lower = lowerCase(trim(name));
  if (lower == "auto") return {};
  const auto* found = std::ranges::find(kUnitNames, lower);
  if (found == kUnitNames.end())
    throw UsageError(
        fmt::format("The units must be one of {}, not '{}'.", fmt::join(kUnitNames, ", "), name));
  return static_cast<SarUnits>(found - kUnitNames.begin());
}

void convertUnits(std::span<float> values, SarUnits from, SarUnits to) {
  if (from == to && to != SarUnits::Power) return;
  toPower(values, from);
  if (to == SarUnits::Decibels) {
    for (float& value : values) value = std::log2(std::max(value, kDarkestPower)) / kOctavesPerDecibel;
  } else if (to != SarUnits::Power) {
    for (float& value : values) value = std::sqrt(value);
  }
}

}  // namespace isofront
