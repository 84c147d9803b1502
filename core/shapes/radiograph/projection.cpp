#include "core/shapes/radiograph/projection.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "core/base/error.h"

namespace isofront {

Projection projectionAlong(const Geometry& grid, const Vector& forward, const Vector& up,
                           const Parameters& parameters) {
  using namespace radiograph_setting;
  const Vector size = Vector::of(toContinuous({grid.size}).values);
  const auto pointAt = [&](const Vector& share) {
    return Vector::of(grid.toPoint({(size * share - Vector{0.5, 0.5, 0.5}).values()}).values);
  };
  const Vector centre = pointAt({0.5, 0.5, 0.5}), ahead = forward.unit();
  const Vector right = ahead.cross(up).unit(), down = ahead.cross(right);
  const double distance =
      parameters.find(kDistance).value_or(std::max(1000.0, (size * Vector::of(grid.spacing)).length()));
  double fitting = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const Vector offset = pointAt({1.0 * (corner & 1), 0.5 * (corner & 2), 0.25 * (corner & 4)}) - centre;
    const double depth = distance + offset.dot(ahead);
    if (depth <= 0)
      throw UsageError(
          fmt::format("At {:g} mm the source does not clear the CT. Raise the distance.", distance));
    fitting = std::max(fitting, 2 * std::max(offset.dot(right), offset.dot(down)) * distance / depth);
    fitting = std::max(fitting, -2 * std::min(offset.dot(right), offset.dot(down)) * distance / depth);
  }
  const int pixels = static_cast<int>(parameters.number(kPixels));
  const double pitch = parameters.find(kField).value_or(fitting) / pixels;
  return {centre - ahead * distance, centre, right * pitch, down * pitch, {pixels, pixels}};
}

Projection projectionOf(const Geometry& grid, const Parameters& parameters) {
  constexpr double kDegree = std::numbers::pi / 180;
  const double azimuth = parameters.number(radiograph_setting::kAzimuth) * kDegree;
  const double elevation = parameters.number(radiograph_setting::kElevation) * kDegree;
  const Vector level{-std::sin(azimuth), std::cos(azimuth), 0}, head{0, 0, 1};
  return projectionAlong(grid, level * std::cos(elevation) - head * std::sin(elevation),
                         head * std::cos(elevation) + level * std::sin(elevation), parameters);
}

}  // namespace isofront
