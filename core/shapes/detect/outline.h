#pragma once

#include <complex>

#include "core/shapes/detect/detect.h"

namespace isofront::shapes {

using Complex = std::complex<double>;

struct OutlinePoint {
  Complex position;
  Complex normal;  ///< Towards the bright side.
};

/// A template's edges, measured from their centroid in units of the radius.
struct Outline {
  std::vector<OutlinePoint> points;  ///< One for each edge pixel.
  Complex centroid;                  ///< In the template's pixels.
  double radius = 0;                 ///< To the farthest point, in the template's pixels.
  bool bright = true;                ///< Whether the edges enclose something bright.
  std::vector<Detection::Ball> inside;

  /// One point in each square of side `step`.
  [[nodiscard]] std::vector<OutlinePoint> sampled(double step) const;
  /// As dense as can be with no more than `most` points.
  [[nodiscard]] std::vector<OutlinePoint> atMost(std::size_t most) const;
};

/// Of a template with square pixels. Throws Error if it has no edges, or is a silhouette with a side cut off.
Outline outlineOf(Device& device, const Image& example, std::optional<double> sigma);

}  // namespace isofront::shapes
