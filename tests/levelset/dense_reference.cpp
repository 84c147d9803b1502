#include "tests/levelset/dense_reference.h"

#include <algorithm>
#include <cmath>

#include "tests/support/fixtures.h"

namespace isofront::test {
namespace {

double rateOfChange(const std::vector<double>& phi, const Geometry& grid, const Index& index, double speed,
                    double smoothness) {
  const auto at = [&](int a, int alongA, int b, int alongB) {
    Index other = index;
    other[a] = std::clamp<std::int64_t>(other[a] + alongA, 0, grid.size[a] - 1);
    other[b] = std::clamp<std::int64_t>(other[b] + alongB, 0, grid.size[b] - 1);
    return phi[grid.offset(other)];
  };
  const double centre = phi[grid.offset(index)];
  std::array<double, 3> first{};
  std::array<double, 3> second{};
  double upwind = 0;
  double norm = 1e-12;
  for (int a = 0; a < 3; ++a) {
    const double backward = (centre - at(a, -1, a, 0)) / grid.spacing[a];
    const double forward = (at(a, 1, a, 0) - centre) / grid.spacing[a];
    const double slope =
        speed > 0 ? std::max({backward, -forward, 0.0}) : std::max({-backward, forward, 0.0});
    upwind += slope * slope;
    first[a] = (backward + forward) / 2;
    second[a] = (forward - backward) / grid.spacing[a];
    norm += first[a] * first[a];
  }
  double bending = 0;
  for (int a = 0; a < 3; ++a) {
    const int b = (a + 1) % 3;
    const double mixed = (at(a, 1, b, 1) - at(a, 1, b, -1) - at(a, -1, b, 1) + at(a, -1, b, -1)) /
                         (4 * grid.spacing[a] * grid.spacing[b]);
    bending +=
        second[a] * first[b] * first[b] + second[b] * first[a] * first[a] - 2 * first[a] * first[b] * mixed;
  }
  return -speed * std::sqrt(upwind) + smoothness * bending / norm;
}

}  // namespace

Mask solveDensely(const Image& speed, const std::vector<Seed>& seeds, double smoothness, double time) {
  const Geometry& grid = speed.geometry();
  std::vector<double> phi(grid.voxelCount(), HUGE_VAL);
  forEachVoxel(grid.region(), [&](const Index& index) {
    double& value = phi[grid.offset(index)];
    for (const Seed& seed : seeds) {
      value = std::min(value,
                       distance(grid, toContinuous(index), toContinuous(seed.centre)) - radiusOf(seed, grid));
    }
  });
  const double finest = grid.finestSpacing();
  const auto steps =
      static_cast<int>(std::ceil(time * (std::sqrt(3) / finest + 6 * smoothness / (finest * finest))));
  const auto speeds = speed.voxels<float>();
  std::vector<double> next(phi.size());
  for (int step = 0; step < steps; ++step) {
    forEachVoxel(grid.region(), [&](const Index& index) {
      const std::int64_t voxel = grid.offset(index);
      next[voxel] = phi[voxel] + time / steps * rateOfChange(phi, grid, index, speeds[voxel], smoothness);
    });
    phi.swap(next);
  }
  return makeMask(grid, [&](const Index& index) { return phi[grid.offset(index)] < 0; });
}

}  // namespace isofront::test
