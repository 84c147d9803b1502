#pragma once

#include "core/image/geometry.h"
#include "core/image/vector.h"
#include "core/shapes/radiograph/settings.h"

namespace isofront {

/// A cone beam in physical space. The picture is what an eye at the source would see.
struct Projection {
  Vector source;
  Vector target;       ///< What the middle of the picture shows. Pixels are measured here.
  Vector right, down;  ///< From one pixel to the next.
  std::array<int, 2> pixels{};

  /// Where the ray of a pixel crosses the plane of the target.
  [[nodiscard]] Vector through(double column, double row) const {
    return target + right * (column - (pixels[0] - 1) / 2.0) + down * (row - (pixels[1] - 1) / 2.0);
  }
  bool operator==(const Projection&) const = default;
};

/// At the grid's centre, looking along `forward`, by the parameters distance, field and pixels.
Projection projectionAlong(const Geometry& grid, const Vector& forward, const Vector& up,
                           const Parameters& parameters);

/// The same, from the parameters azimuth and elevation, with the head up.
Projection projectionOf(const Geometry& grid, const Parameters& parameters);

}  // namespace isofront
