#pragma once

#include "core/levelset/auto/rays.h"

namespace isofront::levelset {

/// A range of intensities.
struct Window {
  double lower = 0;
  double upper = 0;

  [[nodiscard]] bool holds(double value) const { return value > lower && value < upper; }
};

/// What the rays from one seed tell.
struct Probe {
  std::vector<Ray> rays;
  double typical = 0;
  double deviation = 0;
  double contrast = 0;   ///< How far the median ray strays from the typical intensity.
  double tolerance = 0;  ///< A smaller difference is no edge.

  [[nodiscard]] Window tolerated() const { return {typical - tolerance, typical + tolerance}; }
};

Probe probe(std::vector<Ray> rays);

/// The window whose thresholds lie half way up the fainter edges that the rays meet.
Window windowOf(const Probe& found);

/// The first sample after the seed that lies beyond the window, or the ray's length.
std::size_t exitOf(const Ray& ray, const Window& window);

/// How many times as far the rays run in one window as in another: a geometric mean.
double growth(const std::vector<Ray>& rays, const Window& from, const Window& to);

struct Scale {
  int reach = 0;  ///< Samples along a ray.
  double sigma = 0;
};

/// How far to look, and how much to blur: more as the noise nears the contrast.
Scale scaleAt(const Problem& problem, const Index& seed);

}  // namespace isofront::levelset
