#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/image/geometry.h"

namespace isofront {

/// Ties a place in the image to a place on the map. (0, 0) is the outer corner of the first pixel.
struct ControlPoint {
  double column = 0;
  double row = 0;
  double x = 0;
  double y = 0;
  double height = 0;

  bool operator==(const ControlPoint&) const = default;
};

/// Where a scene lies: by an affine transform, by control points, or nowhere. It is kept as it came.
struct Georeference {
  /// GDAL's order: x = t0 + column t1 + row t2, y = t3 + column t4 + row t5, from the first pixel's corner.
  std::optional<std::array<double, 6>> transform;
  std::vector<ControlPoint> points;  ///< Only without a transform.
  std::string crs;                   ///< As WKT; empty where unknown.
  bool pixelIsPoint = false;         ///< GeoTIFF's raster type. It does not change what the numbers mean.

  [[nodiscard]] bool placed() const { return transform || !points.empty(); }
  /// That of a window, in which each pixel spans `step` pixels a side.
  [[nodiscard]] Georeference cropped(const Region& window, std::int64_t step = 1) const;
  bool operator==(const Georeference&) const = default;
};

}  // namespace isofront
