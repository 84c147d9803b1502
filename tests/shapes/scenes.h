#pragma once

// Synthetic scenes with known poses, for the tests and the benchmark.

#include <algorithm>
#include <complex>
#include <numbers>
#include <random>

#include "core/shapes/detect/detect.h"

namespace isofront::test {

using Corner = std::complex<double>;
using Polygon = std::vector<Corner>;
constexpr double kTurn = 2 * std::numbers::pi;

inline Image canvas(std::int64_t edge, float value) {
  Image image({.size = {edge, edge, 1}, .spacingKnown = false, .orientationKnown = false},
              PixelType::Float32);
  std::ranges::fill(image.voxels<float>(), value);
  return image;
}

/// Smooth along rows, and from four lines in each.
inline void paint(Image& image, const Polygon& polygon, double value) {
  const Size& size = image.geometry().size;
  const auto [top, bottom] =
      std::ranges::minmax(polygon, {}, [](const Corner& corner) { return corner.imag(); });
  for (std::int64_t j = std::max(std::llround(top.imag()), 0LL);
       j < size[1] && j <= std::llround(bottom.imag()); ++j) {
    std::vector<double> cover(size[0]);
    for (const double offset : {-0.375, -0.125, 0.125, 0.375}) {
      const double y = static_cast<double>(j) + offset;
      std::vector<double> crossings;
      Corner a = polygon.back();
      for (const Corner& b : polygon) {
        if ((a.imag() < y) != (b.imag() < y))
          crossings.push_back(std::lerp(a.real(), b.real(), (y - a.imag()) / (b.imag() - a.imag())) + 0.5);
        a = b;
      }
      std::ranges::sort(crossings);
      for (std::size_t n = 0; n + 1 < crossings.size(); n += 2) {
        for (int i = std::max(static_cast<int>(crossings[n]), 0); i < size[0] && i < crossings[n + 1]; ++i)
          cover[i] += (std::min(crossings[n + 1], i + 1.0) - std::max<double>(crossings[n], i)) / 4;
      }
    }
    float* row = &image.voxels<float>()[j * size[0]];
    for (std::int64_t i = 0; i < size[0]; ++i) row[i] += static_cast<float>(cover[i] * (value - row[i]));
  }
}

inline Polygon placed(Polygon polygon, const Corner& centre, double degrees = 0, double scale = 1) {
  for (Corner& corner : polygon) corner = centre + corner * std::polar(scale, degrees / 360 * kTurn);
  return polygon;
}

inline Polygon ellipse(double a, double b, int corners = 48) {
  Polygon polygon;
  for (int i = 0; i < corners; ++i)
    polygon.emplace_back(a * std::cos(kTurn * i / corners), b * std::sin(kTurn * i / corners));
  return polygon;
}

struct Figure {
  Polygon polygon;
  double period = 360;  ///< Of its symmetry, in degrees.

  [[nodiscard]] Image picture() const {
    Image image = canvas(97, 60);
    paint(image, placed(polygon, {48, 48}), 200);
    return image;
  }
};

/// About 32 pixels in radius. Even seeds are curved, and odd ones polygons.
inline Figure figure(unsigned seed) {
  std::mt19937 random(seed);
  const auto uniform = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  if (seed % 10 == 1) return {ellipse(32, 32, 6), 60};
  if (seed % 10 == 3) return {{{-22, -26}, {-4, -26}, {-4, 8}, {24, 8}, {24, 26}, {-22, 26}}};
  if (seed % 10 == 5) return {{{-30, -16}, {30, -16}, {30, 16}, {-30, 16}}, 180};
  if (seed % 10 == 4) return {ellipse(34, 18), 180};
  Figure result;
  const int corners = seed % 2 == 0 ? 96 : 5 + static_cast<int>(random() % 4);
  const std::array phases{uniform(0, kTurn), uniform(0, kTurn), uniform(0, kTurn)};
  for (int i = 0; i < corners; ++i) {
    const double t = kTurn * (i + (seed % 2 == 0 ? 0 : uniform(-0.3, 0.3))) / corners;
    const double wavy = 26 + 6 * std::cos(2 * t + phases[0]) + 5 * std::cos(3 * t + phases[1]) +
                        2 * std::cos(5 * t + phases[2]);
    result.polygon.push_back(std::polar(seed % 2 == 0 ? wavy : uniform(16, 38), t));
  }
  return result;
}

/// Ellipses, bars and triangles of any brightness.
inline void addClutter(Image& image, int count, std::mt19937& random) {
  const auto uniform = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  const auto edge = static_cast<double>(image.geometry().size[0]);
  for (int i = 0; i < count; ++i) {
    const double length = uniform(5, 45), width = uniform(2, 9), angle = uniform(0, 360);
    const Corner centre{uniform(0, edge), uniform(0, edge)};
    const Polygon bar{{-length, -width / 2}, {length, -width / 2}, {length, width / 2}, {-length, width / 2}};
    const Polygon shape = i % 3 == 0   ? bar
                          : i % 3 == 1 ? ellipse(length, 2 * width, 3)
                                       : ellipse(width + 3, width + 2);
    paint(image, placed(shape, centre, angle), uniform(0, 220));
  }
}

inline void addNoise(Image& image, float deviation, std::mt19937& random) {
  std::normal_distribution<float> noise(0, deviation);
  for (float& value : image.voxels<float>()) value += noise(random);
}

struct PosedScene {
  Figure figure;
  Image image;
  Corner centre;
  double angle = 0, scale = 1;

  /// Within 2 pixels, 2° and 5%.
  [[nodiscard]] bool isFoundBy(const Match& match) const {
    return std::abs(Corner(match.centre[0], match.centre[1]) - centre) <= 2 &&
           std::abs(std::remainder(match.angle - angle, figure.period)) <= 2 &&
           std::abs(match.scale / scale - 1) <= 0.05;
  }
};

/// One figure at any rotation and a scale of 0.5 to 2, on clutter, with a quarter of its outline hidden, and
/// with noise of a tenth of its contrast.
inline PosedScene posedScene(unsigned seed, std::int64_t edge = 256, int clutter = 24) {
  std::mt19937 random(seed + 1000);
  const auto uniform = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  PosedScene scene{figure(seed), canvas(edge, 70)};
  scene.scale = std::exp2(uniform(-1, 1));
  scene.angle = uniform(0, 360);
  const double margin = 40 * scene.scale, far = static_cast<double>(edge) - margin;
  scene.centre = {uniform(margin, far), uniform(margin, far)};
  addClutter(scene.image, clutter, random);
  const Polygon shape = placed(scene.figure.polygon, scene.centre, scene.angle, scene.scale);
  paint(scene.image, shape, 190);

  Polygon rim;
  Corner from = shape.back();
  double left = 0;
  for (const Corner& to : shape) {
    while (left < std::abs(to - from)) {
      rim.push_back(from + (to - from) * left / std::abs(to - from));
      left += 0.5;
    }
    left -= std::abs(to - from);
    from = to;
  }
  const Corner hidden = rim[random() % rim.size()];
  std::ranges::sort(rim, {}, [&](const Corner& point) { return std::norm(point - hidden); });
  const double radius = std::abs(rim[rim.size() / 4] - hidden);
  paint(scene.image, placed(ellipse(radius, radius), hidden), uniform(20, 220));
  addNoise(scene.image, 12, random);
  return scene;
}

}  // namespace isofront::test
