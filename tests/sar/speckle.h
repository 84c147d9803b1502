#pragma once

#include <cmath>

#include "core/scene/scene.h"
#include "tests/support/fixtures.h"

namespace isofront::test {

/// Power whose mean is `decibels(index)`, with gamma speckle.
inline Image speckled(const Geometry& grid, double looks, unsigned seed,
                      const std::function<double(const Index&)>& decibels) {
  std::mt19937 random(seed);
  std::gamma_distribution<double> speckle(looks, 1 / looks);
  return makeImage(grid, PixelType::Float32,
                   [&](const Index& index) { return std::pow(10, decibels(index) / 10) * speckle(random); });
}

/// From power, in double precision.
inline Image inUnits(const Image& power, SarUnits units, double gain = 1) {
  return makeImage(power.geometry(), PixelType::Float32, [&](const Index& index) {
    const double value = gain * power.at(index);
    return units == SarUnits::Decibels ? 10 * std::log10(value)
           : units == SarUnits::Power  ? value
                                       : std::sqrt(value);
  });
}

inline bool inDisc(const Index& index, double x, double y, double radius) {
  return std::hypot(static_cast<double>(index[0]) - x, static_cast<double>(index[1]) - y) < radius;
}

}  // namespace isofront::test
