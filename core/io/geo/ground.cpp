#include "core/io/geo/ground.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/image/runs.h"

namespace isofront {
namespace {

using Kilometres = std::array<double, 3>;

/// From the Earth's centre. Small areas come from these without care for poles or the antimeridian.
Kilometres onEllipsoid(const geo::Position& degrees) {
  constexpr double kRadius = 6378.137;
  constexpr double kFlattening = 1 / 298.257223563;
  constexpr double kEccentricitySquared = kFlattening * (2 - kFlattening);
  const double longitude = degrees[0] * std::numbers::pi / 180;
  const double latitude = degrees[1] * std::numbers::pi / 180;
  const double normal =
      kRadius / std::sqrt(1 - kEccentricitySquared * std::sin(latitude) * std::sin(latitude));
  return {normal * std::cos(latitude) * std::cos(longitude),
          normal * std::cos(latitude) * std::sin(longitude),
          normal * (1 - kEccentricitySquared) * std::sin(latitude)};
}

geo::Position mapped(const geo::PositionMap& map, const Index& pixel) {
  geo::Position at{static_cast<double>(pixel[0]) + 0.5, static_cast<double>(pixel[1]) + 0.5};
  if (!map) return {NAN, NAN};
  map({&at, 1});
  return at;
}

}  // namespace

std::shared_ptr<const Ground> Ground::of(const SceneInfo& scene) {
  if (!scene.georeference.placed()) return {};
  try {
    return std::make_shared<Ground>(Ground(scene));
  } catch (const Error&) {
    return {};
  }
}

Ground::Ground(const SceneInfo& scene)
    : width_(static_cast<double>(scene.grid.size[0])),
      height_(static_cast<double>(scene.grid.size[1])),
      toMap_(geo::gdalModule().pixelsToMap(scene.georeference, "")),
      geographic_(geo::gdalModule().isGeographic(scene.georeference.crs)),
      crsName_(geo::gdalModule().crsName(scene.georeference.crs)) {
  // A local, engineering system says nothing of the Earth.
  const std::string& crs = scene.georeference.crs;
  if (crs.empty() || crs.starts_with("ENGCRS")) return;
  toDegrees_ = geo::gdalModule().pixelsToMap(scene.georeference, "EPSG:4326");
  measure();
}

void Ground::measure() {
  constexpr double kStep = 0.25;
  std::vector<geo::Position> positions;
  forEachVoxel({{}, {kColumns, kRows, 1}}, [&](const Index& node) {
    const double x = std::lerp(kStep, width_ - kStep, static_cast<double>(node[0]) / (kColumns - 1));
    const double y = static_cast<double>(node[1]) / (kRows - 1) * (height_ - 1) + 0.5;
    positions.insert(positions.end(), {{x - kStep, y}, {x + kStep, y}, {x, y - kStep}, {x, y + kStep}});
  });
  toDegrees_(positions);
  if (!std::ranges::all_of(positions, [](const geo::Position& at) { return std::abs(at[1]) <= 90; })) return;
  for (std::size_t n = 0; n < positions.size(); n += 4) {
    const auto side = [&](std::size_t first) {
      const Kilometres from = onEllipsoid(positions[first]);
      const Kilometres to = onEllipsoid(positions[first + 1]);
      return Kilometres{to[0] - from[0], to[1] - from[1], to[2] - from[2]};
    };
    const Kilometres a = side(n);
    const Kilometres b = side(n + 2);
    const double area =
        std::hypot(a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]) /
        (4 * kStep * kStep);
    sums_.push_back(areas_.size() % kColumns == 0
                        ? 0
                        : sums_.back() + (areas_.back() + area) / 2 * width_ / (kColumns - 1));
    areas_.push_back(area);
  }
}

geo::Position Ground::mapPosition(const Index& pixel) const {
  return mapped(toMap_, pixel);
}

geo::Position Ground::degrees(const Index& pixel) const {
  const geo::Position at = mapped(toDegrees_, pixel);
  return {std::remainder(at[0], 360), at[1]};
}

double Ground::pixelWidth() const {
  const Index middle{std::llround(width_) / 2, std::llround(height_) / 2, 0};
  const Kilometres from = onEllipsoid(degrees({middle[0] - 1, middle[1], 0}));
  const Kilometres to = onEllipsoid(degrees(middle));
  return std::hypot(to[0] - from[0], to[1] - from[1], to[2] - from[2]);
}

double Ground::areaUpTo(std::int64_t column, std::int64_t row) const {
  const double cell = width_ / (kColumns - 1);
  const double x = static_cast<double>(column) / cell;
  const double y = static_cast<double>(row) * (kRows - 1) / std::max(height_ - 1, 1.0);
  const double left = std::min<double>(std::floor(x), kColumns - 2);
  const double top = std::min<double>(std::floor(y), kRows - 2);
  const auto along = [&](double latticeRow) {
    const auto node = static_cast<std::size_t>(latticeRow * kColumns + left);
    return sums_[node] +
           (x - left) * cell * (areas_[node] + (areas_[node + 1] - areas_[node]) * (x - left) / 2);
  };
  return along(top) + (along(top + 1) - along(top)) * (y - top);
}

double Ground::meanPixelArea() const {
  double total = 0;
  for (std::int64_t row = 0; static_cast<double>(row) < height_; ++row)
    total += areaUpTo(std::llround(width_), row);
  return total / (width_ * height_);
}

double Ground::areaOf(const SparseMask& pixels) const {
  double total = 0;
  pixels.forEachRun(pixels.geometry().region(),
                    [&](const Index& first, std::int64_t length) { total += runArea(first, length); });
  return total;
}

std::array<double, 256> Ground::areasOf(const ClassMap& map) const {
  std::array<double, 256> totals{};
  forEachValueRun(map.pixels.geometry().region(), map.pixels.voxels<std::uint8_t>().data(),
                  [&](const Index& first, std::int64_t length, std::uint8_t value) {
                    totals[value] += runArea(first, length);
                  });
  return totals;
}

}  // namespace isofront
