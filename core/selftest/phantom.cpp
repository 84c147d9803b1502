#include "core/selftest/phantom.h"

#include <algorithm>
#include <cmath>
#include <random>

namespace isofront {
namespace {

using Depth = std::function<double(const Index&)>;

Depth ballAt(const Geometry& grid, const Index& centre, double radius) {
  return [=](const Index& at) {
    const auto along = [&](int axis) { return grid.spacing[axis] * (at[axis] - centre[axis]); };
    return std::hypot(along(0), along(1), along(2)) - radius;
  };
}

/// 100 outside and 200 inside, with partial volumes between, and noise of up to 20 either way.
Phantom paint(const Geometry& grid, const Depth& shape, const Depth& decoy, const Index& seed) {
  Image image(grid, PixelType::Int16);
  std::int16_t* voxel = image.voxels<std::int16_t>().data();
  std::minstd_rand noise;  // Unlike the distributions, it gives the same numbers everywhere.
  forEachVoxel(grid.region(), [&](const Index& at) {
    const double share = std::clamp(0.5 - std::min(shape(at), decoy(at)), 0.0, 1.0);
    *voxel++ = static_cast<std::int16_t>(80 + std::lround(100 * share) + noise() % 41);
  });
  return {image, seed, shape};
}

}  // namespace

Phantom ballPhantom() {
  const Geometry grid{.size = {149, 127, 91}, .spacing = {0.9, 1, 1.3}};
  return paint(grid, ballAt(grid, {62, 60, 44}, 42.3), ballAt(grid, {130, 105, 50}, 12), {50, 66, 40});
}

Phantom ringPhantom() {
  const Geometry grid{.size = {523, 497, 1}};
  const Index centre{260, 245, 0};
  const auto ring = [middle = ballAt(grid, centre, 160)](const Index& at) {
    return std::abs(middle(at)) - 45.3;
  };
  return paint(grid, ring, ballAt(grid, centre, 60), {100, 245, 0});
}

PhantomScore compareWithAnswer(const Phantom& phantom, const Mask& mask) {
  const Geometry& grid = phantom.image.geometry();
  Mask answer(grid);
  double worst = 0;
  forEachVoxel(grid.region(), [&](const Index& at) {
    const double depth = phantom.depth(at);
    answer.voxels()[grid.offset(at)] = depth < 0;
    if (mask.inside(at) != (depth < 0)) worst = std::max(worst, std::abs(depth));
  });
  return {dice(answer, mask), worst / std::ranges::max(grid.spacing)};
}

}  // namespace isofront
