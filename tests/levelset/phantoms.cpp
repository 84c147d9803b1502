#include "tests/levelset/phantoms.h"

#include <numbers>

#include "tests/support/catch.h"

namespace isofront::test {

Parameters speedParameters(double smoothness, std::optional<double> time) {
  Parameters parameters;
  parameters.set(setting::kLower, 0).set(setting::kUpper, 2).set(setting::kSmoothness, smoothness);
  if (time) parameters.set(setting::kTime, *time);
  return parameters;
}

Image constantImage(const Geometry& geometry, double value) {
  Image image(geometry, PixelType::Float32);
  std::ranges::fill(image.voxels<float>(), static_cast<float>(value));
  return image;
}

Image lumpySpeed(const Geometry& geometry, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<ContinuousIndex> lumps;
  while (lumps.size() < 12) {
    const auto anywhere = [&](int axis) {
      return static_cast<double>(random() % 1000 * (geometry.size[axis] - 1)) / 999;
    };
    const ContinuousIndex lump{anywhere(0), anywhere(1), anywhere(2)};
    if (distance(geometry, lump, toContinuous(middleOf(geometry))) > 8) lumps.push_back(lump);
  }
  return makeImage(geometry, PixelType::Float32, [&](const Index& index) {
    double speed = 1;
    for (const ContinuousIndex& lump : lumps)
      speed -= 2 * std::exp(-std::pow(distance(geometry, lump, toContinuous(index)) / 5, 2));
    return std::max(speed, -1.0);
  });
}

Index middleOf(const Geometry& geometry) {
  return {geometry.size[0] / 2, geometry.size[1] / 2, geometry.size[2] / 2};
}

Mask ballMask(const Geometry& geometry, const Index& centre, double radius) {
  return makeMask(geometry, [&](const Index& index) {
    return distance(geometry, toContinuous(index), toContinuous(centre)) < radius;
  });
}

Image paint(const Mask& mask, double inside, double outside, double noise, unsigned seed) {
  std::mt19937 random(seed);
  std::normal_distribution<double> normal;
  return makeImage(mask.geometry(), PixelType::Float32, [&](const Index& index) {
    return (mask.inside(index) ? inside : outside) + noise * normal(random);
  });
}

Mask finish(Solver& solver) {
  solver.run();
  CHECK(solver.brokenInvariants() == std::vector<std::string>());
  Mask mask = solver.mask();
  CHECK(mask.insideCount() == solver.status().voxels);
  return mask;
}

Mask solve(const Image& image, const Setup& setup, const Parameters& parameters) {
  Solver solver(device(), image);
  solver.start(setup, parameters);
  return finish(solver);
}

double radiusOfVolume(const Mask& mask) {
  const double volume =
      static_cast<double>(mask.insideCount()) * mask.geometry().voxelVolume() / std::numbers::pi;
  return mask.geometry().is2d() ? std::sqrt(volume) : std::cbrt(0.75 * volume);
}

std::int64_t overlap(const Mask& first, const Mask& second) {
  return std::llround(dice(first, second) * static_cast<double>(first.insideCount() + second.insideCount()) /
                      2);
}

}  // namespace isofront::test
