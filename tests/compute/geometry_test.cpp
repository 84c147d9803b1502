#include <cmath>

#include "tests/support/catch.h"
#include "tests/support/fixtures.h"

namespace isofront::test {

TEST_CASE("The axes of a grid are the columns of its direction") {
  Geometry grid{.size = {4, 5, 6},
                .spacing = {2, 3, 4},
                .origin = {10, 20, 30},
                .direction = {0, -1, 0, 1, 0, 0, 0, 0, 1}};
  CHECK(grid.toPoint({1, 2, 3}) == Point{4, 22, 42});
  CHECK_FALSE(grid.mirrored());
  grid.direction[8] = -1;
  CHECK(grid.mirrored());
}

TEST_CASE("Positions and points convert both ways, and a crop stays in place") {
  const Geometry grid = awkwardGeometry();
  const Geometry part = grid.cropped({{3, 5, 7}, {9, 9, 9}});
  CHECK(part.size == Size{6, 4, 2});
  std::mt19937 random(5);
  std::uniform_real_distribution<double> any(-100, 100);
  for (int round = 0; round < 50; ++round) {
    const ContinuousIndex at{any(random), any(random), any(random)};
    CHECK(distance(grid, grid.toIndex(grid.toPoint(at)), at) < 1e-9);
    CHECK(distance(grid, grid.toIndex(part.toPoint(at)), {at[0] + 3, at[1] + 5, at[2] + 7}) < 1e-9);
  }
}

TEST_CASE("Grids differ by a shift, by their size, or by a spacing that only shows at the far corner") {
  const Geometry grid = awkwardGeometry({500, 20, 10});
  Geometry rounded = grid, shifted = grid, stretched = grid;
  rounded.origin[0] += 1e-4;
  shifted.origin[2] += 0.1;
  stretched.spacing[0] *= 1.0001;
  CHECK(grid.sameGrid(rounded));
  CHECK_FALSE(grid.sameGrid(shifted));
  CHECK_FALSE(grid.sameGrid(stretched));
  CHECK_FALSE(grid.sameGrid(awkwardGeometry({500, 20, 9})));
}

TEST_CASE("The nearest voxel of a position that is far off or no number lies outside") {
  CHECK(nearestVoxel({-0.5, 0.49, 2.5}) == Index{0, 0, 3});
  for (const double far : {-0.51, 1e300, -1e300, std::nan("")})
    CHECK_FALSE(awkwardGeometry().contains(nearestVoxel({far, 0, 0})));
}

TEST_CASE("Regions leave out their end, and are visited in memory order") {
  const Region box{{1, 2, 3}, {4, 4, 4}};
  CHECK(box.contains({3, 3, 3}));
  CHECK_FALSE(box.contains({4, 3, 3}));
  CHECK(box.intersection({{2, 0, 0}, {9, 3, 9}}) == Region{{2, 2, 3}, {4, 3, 4}});
  CHECK(box.intersection({{7, 7, 0}, {9, 9, 9}}).voxelCount() == 0);
  const Geometry grid{.size = {3, 4, 2}};
  std::int64_t next = 0;
  forEachVoxel(grid.region(), [&](const Index& index) { CHECK(grid.offset(index) == next++); });
  CHECK(next == 24);
}

TEST_CASE("A single slice has areas, and its thickness is no spacing") {
  const Geometry slice{.size = {8, 8, 1}, .spacing = {2, 3, 0.5}};
  CHECK(slice.voxelVolume() == 6);
  CHECK(slice.finestSpacing() == 2);
}

}  // namespace isofront::test
