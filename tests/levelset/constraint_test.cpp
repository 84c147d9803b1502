// What holds a front back, and competing fronts.

#include "tests/levelset/phantoms.h"
#include "tests/support/catch.h"

namespace isofront::test {

TEST_CASE("Barriers, no-data, outside seeds and the box hold against any speed and smoothness") {
  const Geometry geometry = awkwardGeometry({37, 29, GENERATE(1, 23)});
  const Index middle = middleOf(geometry);
  const Index outside{middle[0] + 6, middle[1], middle[2]};
  Setup setup{.seeds = {{middle, 12.0}}, .outside = {{outside, 2.0}}, .box = Region{{0, 0, 0}, {37, 25, 23}}};
  setup.barrier = Mask::whereNonZero(
      makeImage(geometry, PixelType::UInt8, [](const Index& at) { return at[0] == 2 ? 255 : 0; }));
  const Image speed =
      makeImage(geometry, PixelType::Float32, [](const Index& at) { return at[0] == 34 ? NAN : 1; });
  const Mask hole = ballMask(geometry, outside, 2);
  const Mask allowed = makeMask(
      geometry, [&](const Index& at) { return at[0] > 2 && at[0] < 34 && at[1] < 25 && !hole.inside(at); });

  Setup small = setup;
  small.seeds.front().radius = 3;
  CHECK(dice(solve(speed, small, speedParameters(0)), allowed) == 1);
  const Mask smooth = solve(speed, setup, speedParameters(2, 20));
  CHECK(overlap(smooth, allowed) == smooth.insideCount());
  CHECK(dice(smooth, allowed) > 0.9);
}

TEST_CASE("A start mask is the front at time 0") {
  std::mt19937 random(11);
  const Geometry geometry = awkwardGeometry({37, 29, GENERATE(1, 23)});
  const Mask start =
      makeMask(geometry, [&](const Index& at) { return at[0] < 30 && (at[1] > 8 || random() % 3 == 0); });
  Solver solver(device(), constantImage(geometry, 0));
  solver.start({.start = start}, speedParameters(0, 0));
  solver.run();
  CHECK(dice(solver.mask(), start) == 1);
  solver.setParameters(speedParameters(0, 50));
  solver.run();
  CHECK(dice(solver.mask(), start) == 1);
}

TEST_CASE("A start mask has the same distances with and without a margin", "[small]") {
  std::mt19937 random(12);
  const Geometry geometry = awkwardGeometry({27, 14, GENERATE(1, 5)});
  const Mask start =
      makeMask(geometry, [&](const Index& at) { return (at[0] > at[1] + 3) != (random() % 90 == 0); });
  Solver solver(device(), constantImage(geometry, 0));
  solver.start({.start = start}, speedParameters(0, 0));
  const Image bounded = solver.phi();
  solver.start({.start = start}, speedParameters(0, 0).set(setting::kMargin, 1000));
  const Image exact = solver.phi();
  double worst = 0;
  forEachVoxel(geometry.region(),
               [&](const Index& at) { worst = std::max(worst, std::abs(bounded.at(at) - exact.at(at))); });
  CHECK(worst < 1e-4);
}

TEST_CASE("A start that the box cuts shrinks away, wherever the cut falls among the tiles") {
  const Geometry geometry{.size = {48, 32, GENERATE(1, 12)}};
  const Mask whole = makeMask(geometry, [](const Index&) { return true; });
  const std::int64_t cut = GENERATE(15, 16, 17);
  const Setup setup{.box = Region{{cut, 0, 0}, {48, 32, geometry.size[2]}}, .start = whole};
  CHECK(solve(constantImage(geometry, -1), setup, speedParameters(0.1)).insideCount() == 0);
}

TEST_CASE("The box is no edge") {
  const Geometry geometry{.size = {41, 41, 1}};
  const Mask disc = ballMask(geometry, middleOf(geometry), 9);
  const Setup setup{.seeds = {{middleOf(geometry), 40.0}}, .box = Region{{3, 3, 0}, {38, 38, 1}}};
  const Parameters shrinking = Parameters().set(setting::kModel, "edge").set(setting::kBalloon, -1);
  CHECK(radiusOfVolume(solve(paint(disc, 100, 40), setup, shrinking)) == Approx(9).margin(2));
}

TEST_CASE("The front moves no further from its start than the margin", "[small]") {
  const Geometry geometry{.size = {27, 25, 1}, .spacing = {0.5, 0.6, 1}};
  const Setup setup{.start = ballMask(geometry, middleOf(geometry), 4)};
  const double speed = GENERATE(-1, 1);
  const Mask mask =
      solve(constantImage(geometry, speed), setup, speedParameters(0.1, 4).set(setting::kMargin, 2));
  CHECK(radiusOfVolume(mask) == Approx(4 + 2 * speed).margin(0.25));
}

TEST_CASE("Competing fronts stop where they meet") {
  const Geometry geometry = awkwardGeometry({61, 15, GENERATE(1, 9)});
  // The right half is twice as fast, so the fronts meet at 30 − (20 − 20 / 2) / 2.
  const Image speed =
      makeImage(geometry, PixelType::Float32, [](const Index& at) { return at[0] < 30 ? 0.5 : 1; });
  const Index middle = middleOf(geometry);
  Solver solver(device(), speed);
  solver.start({{{{8, middle[1], middle[2]}}, {{52, middle[1], middle[2]}, {}, 300}}},
               speedParameters(0).set(setting::kCompete, 1));
  CHECK(finish(solver).insideCount() == geometry.voxelCount());
  const Image labels = solver.labels();
  std::int64_t wrong = 0;
  forEachVoxel(geometry.region(), [&](const Index& at) {
    if (std::abs(at[0] - 25) > 2) wrong += labels.at(at) == (at[0] < 25 ? 1 : 300) ? 0 : 1;
  });
  CHECK(wrong == 0);
}

}  // namespace isofront::test
