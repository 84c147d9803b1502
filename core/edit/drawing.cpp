#include "core/edit/drawing.h"

#include <cmath>

namespace isofront {
namespace {

void addEllipsoid(SparseMask::Builder& builder, const Geometry& geometry, const ContinuousIndex& centre,
                  const std::array<double, 3>& reach) {
  Region rows{{}, {1, 0, 0}};
  for (const int axis : {1, 2}) {
    rows.begin[axis] = std::llround(centre[axis] - reach[axis]);
    rows.end[axis] = std::llround(centre[axis] + reach[axis]) + 1;
  }
  forEachVoxel(rows.intersection(geometry.region()), [&](Index row) {
    const auto away = [&](int axis) { return (static_cast<double>(row[axis]) - centre[axis]) / reach[axis]; };
    const double rest = 1 - away(1) * away(1) - away(2) * away(2);
    if (rest < 0) return;
    const double half = reach[0] * std::sqrt(rest);
    row[0] = std::llround(std::ceil(centre[0] - half));
    const std::int64_t length = std::llround(std::floor(centre[0] + half)) + 1 - row[0];
    if (length > 0) builder.addRun(row, length);
  });
  builder.addRun(nearestVoxel(centre), 1);
}

}  // namespace

SparseMask strokeOf(const Geometry& geometry, const ContinuousIndex& from, const ContinuousIndex& to,
                    const Brush& brush) {
  constexpr double kWithinSlice = 0.5;
  std::array<double, 3> reach{};
  double travel = 0;  // In radii.
  for (int axis = 0; axis < 3; ++axis) {
    reach[axis] = std::max(brush.radius / geometry.spacing[axis], brush.leastReach);
    if (axis == brush.flatAxis) reach[axis] = kWithinSlice;
    travel = std::max(travel, std::abs(to[axis] - from[axis]) / reach[axis]);
  }
  SparseMask::Builder builder(geometry);
  const int stamps = 1 + static_cast<int>(4 * travel);
  for (int stamp = 1; stamp <= stamps; ++stamp) {
    ContinuousIndex centre;
    for (int axis = 0; axis < 3; ++axis) {
      centre[axis] = std::lerp(from[axis], to[axis], 1.0 * stamp / stamps);
      if (axis == brush.flatAxis) centre[axis] = std::round(to[axis]);
    }
    addEllipsoid(builder, geometry, centre, reach);
  }
  return builder.finish();
}

}  // namespace isofront
