#include "core/io/medical/placement.h"

#include <map>

#include "core/base/text.h"

namespace isofront::medical {
namespace {

/// In millimetres. Its powers fit float32.
bool isPossibleStep(double length) {
  return length >= 1e-9 && length <= 1e9;
}

}  // namespace

void StoredPlacement::setSpacing(const std::array<double, 3>& spacing) {
  const auto usable = [](double length) { return std::isfinite(length) && length > 0; };
  spacingKnown = usable(spacing[0]);
  for (int axis = 0; axis < 3 && spacingKnown; ++axis) {
    if (usable(spacing[axis])) steps[axis] = steps[axis] * spacing[axis];
  }
}

void StoredPlacement::scale(double millimetresPerUnit) {
  for (Vector& step : steps) step = step * millimetresPerUnit;
  origin = origin * millimetresPerUnit;
}

bool StoredPlacement::valid() const {
  constexpr double kLeastSine = 0.05;
  const Vector normal = steps[0].unit().cross(steps[1].unit());
  if (!std::isfinite(origin.length()) || !(normal.length() > kLeastSine)) return false;
  if (!isPossibleStep(steps[0].length()) || !isPossibleStep(steps[1].length())) return false;
  return size[2] == 1 ||
         (isPossibleStep(steps[2].length()) && std::abs(normal.dot(steps[2].unit())) > kLeastSine);
}

Geometry StoredPlacement::nominalGrid() const {
  const Vector first = steps[0].unit();
  Vector normal = first.cross(steps[1]).unit();
  const Vector second = normal.cross(first);
  double gap = normal.dot(steps[2]);
  if (size[2] == 1 && !isPossibleStep(std::abs(gap))) gap = 1;
  if (gap < 0) normal = normal * -1;
  Geometry grid{
      .size = size,
      .spacing = {steps[0].length(), steps[1].dot(second), std::abs(gap)},
      .origin = {origin.x + 0.0, origin.y + 0.0, origin.z + 0.0},
      .direction = {first.x, second.x, normal.x, first.y, second.y, normal.y, first.z, second.z, normal.z},
      .spacingKnown = spacingKnown,
      .orientationKnown = orientationKnown};
  for (double& cosine : grid.direction) cosine += 0.0;  // Adding zero turns -0 into 0.
  return grid;
}

bool isFlat(const Geometry& grid) {
  return grid.is2d() && grid.origin[2] == 0 && std::abs(grid.direction[8]) > 1 - 1e-12;
}

double millimetresIn(std::string_view unit) {
  static const std::map<std::string, double> kUnits = {
      {"nm", 1e-6},       {"um", 1e-3},     {"µm", 1e-3},      {"μm", 1e-3},         {"\xb5m", 1e-3},
      {"\\u00b5m", 1e-3}, {"micron", 1e-3}, {"microns", 1e-3}, {"micrometer", 1e-3}, {"mm", 1},
      {"millimeter", 1},  {"cm", 10},       {"m", 1000},       {"meter", 1000},      {"inch", 25.4}};
  const auto found = kUnits.find(lowerCase(trim(unit)));
  return found == kUnits.end() ? 0 : found->second;
}

}  // namespace isofront::medical
