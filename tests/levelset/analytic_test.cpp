// Fronts whose motion is known in closed form.

#include "tests/levelset/phantoms.h"
#include "tests/support/catch.h"

namespace isofront::test {
namespace {

/// The radius after a time, from `start`, in a grid that holds radius `largest`.
double radiusAfter(int dimensions, const std::array<double, 3>& spacing, double speed, double smoothness,
                   double start, double time, double largest = 30) {
  Geometry geometry{.spacing = spacing};
  for (int axis = 0; axis < dimensions; ++axis)
    geometry.size[axis] = 2 * static_cast<std::int64_t>(largest / spacing[axis] + 3) + 1;
  return radiusOfVolume(solve(constantImage(geometry, speed), {{{middleOf(geometry), start}}},
                              speedParameters(smoothness, time)));
}

}  // namespace

TEST_CASE("A circle and a sphere move at constant speed") {
  const int dimensions = GENERATE(2, 3);
  CHECK(radiusAfter(dimensions, {1, 1, 1}, 1, 0, 10, 20) == Approx(30).margin(0.6));
  CHECK(radiusAfter(dimensions, {1, 1, 1}, -0.5, 0, 30, 40) == Approx(10).margin(0.6));
}

TEST_CASE("A sphere grows on thick slices") {
  CHECK(radiusAfter(3, {1, 1, 5}, 1, 0, 10, 20) == Approx(30).margin(1.5));
}

TEST_CASE("A circle shrinks under curvature") {
  const double smoothness = GENERATE(0.2, 3.0);
  CHECK(radiusAfter(2, {1, 1, 1}, 0, smoothness, 30, 400 / smoothness) == Approx(10).margin(0.6));
}

TEST_CASE("A sphere shrinks under curvature", "[long]") {
  CHECK(radiusAfter(3, {1, 1, 1}, 0, 1, 30, 200) == Approx(10).margin(0.6));
  CHECK(radiusAfter(3, {1, 1, 5}, 0, 1, 30, 200) == Approx(10).margin(1.5));
}

TEST_CASE("Speed and curvature add up") {
  // dr/dt = 1 − c/r
  CHECK(radiusAfter(2, {1, 1, 1}, 1, 2, 10, 20 + 2 * std::log(28.0 / 8)) == Approx(30).margin(0.6));
}

TEST_CASE("The step is stable at every balance of speed and smoothness", "[long]") {
  const int dimensions = GENERATE(2, 3);
  const double speed = GENERATE(0.4, 1.0);
  const double share = GENERATE(0.1, 0.25, 0.5, 1.0, 2.0);
  CAPTURE(dimensions, speed, share);
  // dr/dt = P (1 − k/r), from r = 10 to 20. Curvature magnifies an early lag, and an unstable step runs
  // ahead by several voxels.
  const double k = share * (dimensions - 1);
  const double time = (10 + k * std::log((20 - k) / (10 - k))) / speed;
  CHECK(radiusAfter(dimensions, {1, 1, 1}, speed, share * speed, 10, time, 22) == Approx(20).margin(0.8));
}

TEST_CASE("The error falls as the grid is refined", "[long]") {
  const auto errors = [](double h) {
    return std::array{
        std::abs(radiusAfter(2, {h, h, h}, 1, 0, 10, 20) - 30),
        std::abs(radiusAfter(3, {2 * h, 2 * h, 2 * h}, 1, 0, 10, 20) - 30),
        std::abs(radiusAfter(2, {2 * h, 2 * h, 2 * h}, 1, 1, 10, 20 + std::log(29.0 / 9)) - 30)};
  };
  const auto coarse = errors(1);
  const auto fine = errors(0.25);
  for (std::size_t i = 0; i < coarse.size(); ++i) CHECK(fine[i] < 0.6 * coarse[i]);
}

TEST_CASE("A front at 1% of full speed arrives") {
  CHECK(radiusAfter(2, {1, 1, 1}, 0.01, 0, 10, 2000) == Approx(30).margin(0.6));

  // Also where the rest of the image is fast, and the run decides for itself when to stop.
  const Geometry geometry{.size = {61, 13, 1}};
  const Image speed = makeImage(geometry, PixelType::Float32, [](const Index& at) {
    return at[0] < 30 ? 1 : at[0] < 50 ? 0.01 : -1;
  });
  CHECK(solve(speed, {{{{5, 6, 0}}}}, speedParameters(0)).insideCount() == 50 * 13);
}

TEST_CASE("Nothing drifts without speed or smoothness") {
  const Geometry geometry = awkwardGeometry();
  Solver solver(device(), constantImage(geometry, 0));
  solver.start({{{middleOf(geometry), 8.3}}}, speedParameters(0));
  const Mask before = solver.mask();
  const Image phi = solver.phi();
  // Setting the parameters wakes the front, so that each of these steps is really taken.
  for (int round = 0; round < 1000; ++round) {
    solver.setParameters(speedParameters(0));
    solver.advance(1);
  }
  CHECK(solver.status().steps >= 1000);
  CHECK(dice(before, solver.mask()) == 1);
  const Image after = solver.phi();
  double drift = 0;
  forEachVoxel(geometry.region(), [&](const Index& index) {
    if (std::abs(phi.at(index)) < 0.4) drift = std::max(drift, std::abs(after.at(index) - phi.at(index)));
  });
  CHECK(drift == 0);
}

TEST_CASE("Curvature smooths a rough front at any spacing and smoothness") {
  std::mt19937 random(5);
  for (int round = 0; round < 4; ++round) {
    const auto spacing = [&] { return 1 + static_cast<double>(random() % 3) * 0.7; };
    const Geometry geometry{.size = {27, 25, round == 0 ? 1 : 23},
                            .spacing = {spacing(), spacing(), spacing()}};
    const Mask ball = ballMask(geometry, middleOf(geometry), 10);
    const Mask rough = Mask::whereNonZero(makeImage(
        geometry, PixelType::UInt8, [&](const Index& at) { return ball.inside(at) && random() % 8 != 0; }));
    const double smoothness = 2 + static_cast<double>(random() % 20);
    // The speed is of no weight beside the smoothness, but it turns on the rule for thin necks.
    const Mask result =
        solve(constantImage(geometry, -0.2), {.start = rough}, speedParameters(smoothness, 5 / smoothness));
    CHECK(overlap(result, ballMask(geometry, middleOf(geometry), 11)) == result.insideCount());
    CHECK(radiusOfVolume(result) > 6);
  }
}

}  // namespace isofront::test
