#pragma once

#include <vector>

#include "core/image/geometry.h"

namespace isofront {

/// A line through physical points, with a radius at each.
struct Polyline {
  std::vector<Point> points;
  std::vector<double> radii;
};

}  // namespace isofront
