#include "core/edit/drawing.h"
#include "core/edit/morphology.h"
#include "core/edit/neck.h"
#include "core/edit/slices.h"
#include "core/image/polygon.h"
#include "tests/support/catch.h"
#include "tests/support/fixtures.h"

namespace isofront::test {
namespace {

SparseMask setOf(const Geometry& grid, const std::function<bool(const Index&)>& inside) {
  return SparseMask(makeMask(grid, inside));
}

SparseMask ballOf(const Geometry& grid, const Index& centre, double radius) {
  return setOf(
      grid, [&](const Index& at) { return distance(grid, toContinuous(at), toContinuous(centre)) < radius; });
}

SparseMask blockOf(const Geometry& grid, const Region& region) {
  return setOf(grid, [&](const Index& at) { return region.contains(at); });
}

double diceOf(const SparseMask& first, const SparseMask& second) {
  return dice(first.toMask(), second.toMask());
}

}  // namespace

TEST_CASE("A stroke covers what lies within its radius, and a disc stays in its slice") {
  const Geometry grid = awkwardGeometry();
  const ContinuousIndex from{5.2, 6.1, 11};
  const ContinuousIndex to{30.4, 20.3, 11};
  const auto within = [&](double radius) {
    return setOf(grid, [&](const Index& at) {
      for (int part = 2; part <= 100; ++part) {
        const ContinuousIndex on{std::lerp(from[0], to[0], part / 100.0),
                                 std::lerp(from[1], to[1], part / 100.0), 11};
        if (distance(grid, toContinuous(at), on) <= radius) return true;
      }
      return false;
    });
  };
  const SparseMask ball = strokeOf(grid, from, to, {4});
  CHECK(ball.subtracted(within(4.05)).insideCount() == 0);
  CHECK(within(3.3).subtracted(ball).insideCount() == 0);
  CHECK(strokeOf(grid, from, to, {4, 2}) == ball.intersected(blockOf(grid, {{0, 0, 11}, {37, 29, 12}})));
  CHECK(strokeOf(grid, from, from, {grid.finestSpacing() / 2, 2}) == blockOf(grid, {{5, 6, 11}, {6, 7, 12}}));
  CHECK(strokeOf(grid, {-50, -9, 3}, {-9, 80, 3}, {2}).insideCount() == 0);
}

TEST_CASE("A polygon holds the voxels whose centres it encloses, in any view") {
  const Geometry grid = awkwardGeometry();
  const int axis = GENERATE(0, 1, 2);
  const int across = (axis + 1) % 3;
  const int down = (axis + 2) % 3;
  std::vector<ContinuousIndex> corners(3);
  corners[0][across] = corners[0][down] = corners[1][down] = corners[2][across] = -3.5;
  corners[1][across] = corners[2][down] = 19;
  CHECK(polygonOf(grid, axis, 7, {corners}) ==
        setOf(grid, [&](const Index& at) { return at[axis] == 7 && at[across] + at[down] <= 15; }));
}

TEST_CASE("A margin equals the distances that are tried one by one") {
  const Geometry grid = GENERATE(awkwardGeometry({21, 17, 9}), awkwardGeometry({31, 27, 1}));
  const double margin = GENERATE(2.3, -1.6);
  const SparseMask shape = ballOf(grid, {3, 8, 0}, 6).united(ballOf(grid, {12, 9, 0}, 3.5));
  const auto near = [&](const Index& at, bool inside) {
    bool found = false;
    forEachVoxel(grid.region(), [&](const Index& other) {
      found |= shape.inside(other) == inside &&
               distance(grid, toContinuous(at), toContinuous(other)) <= std::abs(margin);
    });
    return found;
  };
  CHECK(withMargin(device(), shape, margin) ==
        setOf(grid, [&](const Index& at) { return margin > 0 ? near(at, true) : !near(at, false); }));
}

TEST_CASE("Smoothing takes specks and pits, and keeps a ball and the image's edge") {
  const Geometry grid = awkwardGeometry();
  const SparseMask ball = ballOf(grid, {0, 14, 11}, 9);
  const SparseMask rough = ball.united(blockOf(grid, {{30, 3, 3}, {31, 4, 4}}))
                               .subtracted(blockOf(grid, {{2, 14, 11}, {3, 15, 12}}));
  const SparseMask smooth = smoothed(device(), rough, 1);
  CHECK(diceOf(smooth, ball) > 0.96);
  CHECK(smooth.inside({0, 14, 11}));
  CHECK(smooth.inside({2, 14, 11}));
  CHECK_FALSE(smooth.inside({30, 3, 3}));
}

TEST_CASE("Holes are what is enclosed: a tube only slice by slice, and never a bay at the image's edge") {
  const Geometry grid = awkwardGeometry();
  const SparseMask solid = blockOf(grid, {{0, 4, 4}, {30, 24, 20}});
  const SparseMask cave = blockOf(grid, {{5, 8, 8}, {9, 12, 12}});
  const SparseMask tube = blockOf(grid, {{20, 10, 0}, {23, 13, 23}});
  const SparseMask bay = blockOf(grid, {{0, 16, 8}, {3, 19, 12}});
  const SparseMask holed = solid.subtracted(cave).subtracted(tube).subtracted(bay);
  CHECK(withoutHoles(device(), holed) == holed.united(cave));
  CHECK(withoutHolesInSlices(device(), holed, 2) == solid.subtracted(bay));
  CHECK(withoutHolesInSlices(device(), holed, 0) == holed.united(cave).united(bay));
}

TEST_CASE("Islands are found by size and by a voxel") {
  const Geometry grid = awkwardGeometry();
  const SparseMask small = blockOf(grid, {{1, 1, 1}, {3, 3, 3}});
  const SparseMask middle = blockOf(grid, {{3, 3, 3}, {7, 7, 7}});  // It touches the others by corners.
  const SparseMask large = blockOf(grid, {{7, 7, 7}, {37, 20, 20}});
  const SparseMask all = small.united(middle).united(large);
  CHECK(largestIslands(device(), all, 1, 2) == std::vector{large, middle});
  CHECK(largestIslands(device(), all, 65, 9) == std::vector{large});
  CHECK(withoutSmallIslands(device(), all, 64) == middle.united(large));
  CHECK(islandAt(device(), all, {2, 2, 2}) == small);
}

TEST_CASE("Filling between slices recovers a slanted cone whose drawn slices do not overlap") {
  const Geometry grid{.size = {45, 45, 45}, .spacing = {0.8, 1.1, 1.7}};
  const int axis = GENERATE(0, 1, 2);
  const SparseMask cone = setOf(grid, [&](const Index& at) {
    const auto height = static_cast<double>(at[axis]);
    return height >= 2 && height <= 14 &&
           std::hypot(at[(axis + 1) % 3] - 3 - 2.2 * height, at[(axis + 2) % 3] - 20) < 4 + height / 4;
  });
  const auto isDrawn = [&](const Index& at) { return at[axis] % 6 == 2; };
  const SparseMask drawn = voxelsWhere(cone, isDrawn);
  CHECK(drawnAxis(drawn) == axis);
  const SparseMask filled = filledBetweenSlices(device(), drawn, axis);
  CHECK(diceOf(filled, cone) > 0.93);
  CHECK(voxelsWhere(filled, isDrawn) == drawn);
}

TEST_CASE("A cut falls on every neck between the clicks, also from near the surface") {
  const Geometry grid = GENERATE(awkwardGeometry({75, 41, 21}), awkwardGeometry({75, 41, 1}));
  const std::int64_t k = grid.size[2] / 2;
  const SparseMask organ =
      ballOf(grid, {15, 20, k}, 10).subtracted(blockOf(grid, {{14, 20, k}, {15, 21, k + 1}}));
  const SparseMask leak = ballOf(grid, {54, 20, k}, 13);
  const SparseMask apart = blockOf(grid, {{0, 0, 0}, {2, 2, 1}});
  const SparseMask necks =
      blockOf(grid, {{18, 16, k}, {50, 18, k + 1}}).united(blockOf(grid, {{18, 23, k}, {50, 26, k + 1}}));
  const SparseMask all = organ.united(leak).united(necks).united(apart);
  const Index rim{organ.bounds().begin[0], 20, k};
  const NeckCut cut = cutAtNeck(device(), all, rim, {54, 20, k});
  CHECK(cut.discarded.intersected(organ.united(apart)).insideCount() == 0);
  CHECK(leak.subtracted(cut.discarded).insideCount() == 0);
  CHECK(cut.wall.insideCount() < 20);
  CHECK_FALSE(islandAt(device(), all.subtracted(cut.wall), rim).inside({54, 20, k}));
  CHECK_THROWS_WITH(cutAtNeck(device(), all, rim, {19, 20, k}), mentions("No neck"));
  CHECK_THROWS_WITH(cutAtNeck(device(), all, rim, {74, 0, 0}), mentions("inside"));
}

}  // namespace isofront::test
