// How the edge model's front moves. It has steps of its own: longer ones, and creeping.

#include "tests/levelset/phantoms.h"
#include "tests/support/catch.h"

namespace isofront::test {
namespace {

/// With edgeParameters(), the edge strength that gives this g.
double strengthOf(double g) {
  return 30 + std::log(1 / std::clamp(g, 1e-9, 1 - 1e-9) - 1);
}

Parameters edgeParameters(double smoothness, double time) {
  return Parameters()
      .set(setting::kModel, "edge")
      .set(setting::kEdgeFilter, "none")
      .set(setting::kEdgeLevel, 30)
      .set(setting::kEdgeWidth, 1)
      .set(setting::kSmoothness, smoothness)
      .set(setting::kTime, time);
}

/// Sheets of g = 1, down to one voxel thick and at any slant, between walls of g = 0.
Image thinSheets(const Geometry& geometry, unsigned seed) {
  const Image lumps = lumpySpeed(geometry, seed);
  return makeImage(geometry, PixelType::Float32,
                   [&](const Index& at) { return 30 + 12 * std::cos(9 * lumps.at(at)); });
}

}  // namespace

TEST_CASE("The edge model's steps are stable at every balance of balloon and smoothness", "[long]") {
  const std::int64_t depth = GENERATE(1, 49);
  const double g = GENERATE(0.02, 1.0);  // The first creeps.
  const double smoothness = GENERATE(0.0, 0.2, 0.3, 0.5, 1.0);
  CAPTURE(depth, g, smoothness);
  const Geometry geometry{.size = {49, 49, depth}};
  // dr/dt = g (1 − k/r), from r = 10 to 20.
  const double k = smoothness * (depth > 1 ? 2 : 1);
  const double time = (10 + k * std::log((20 - k) / (10 - k))) / g;
  CHECK(radiusOfVolume(solve(constantImage(geometry, strengthOf(g)), {{{middleOf(geometry), 10.0}}},
                             edgeParameters(smoothness, time))) == Approx(20).margin(0.8));
}

TEST_CASE("Without a balloon, the edge model shrinks a circle by its curvature") {
  const Geometry geometry{.size = {67, 67, 1}};
  CHECK(radiusOfVolume(solve(constantImage(geometry, strengthOf(1)), {{{middleOf(geometry), 30.0}}},
                             edgeParameters(1, 400).set(setting::kBalloon, 0))) == Approx(10).margin(0.6));
}

TEST_CASE("A creeping front keeps to the time, however short") {
  const Geometry geometry{.size = {41, 9, 1}};
  Solver solver(device(), constantImage(geometry, strengthOf(0.02)));
  const double time = GENERATE(2.0, 20.0);
  solver.start({.start = makeMask(geometry, [](const Index& at) { return at[0] < 20; })},
               edgeParameters(0, time));
  solver.run();
  CHECK(solver.phi().at({20, 4, 0}) == Approx(0.5 - 0.02 * time).margin(0.01));
}

TEST_CASE("The edge model stays stable in thin sheets, and sleeping does not alter its result") {
  std::mt19937 random(11);
  for (unsigned round = 0; round < 4; ++round) {
    const Geometry geometry{.size = {35, 33, round == 0 ? 1 : 31}};
    const Parameters parameters = edgeParameters(0.1 * static_cast<double>(random() % 5), 40)
                                      .set(setting::kAttraction, 0.5 + static_cast<double>(random() % 3))
                                      .set(setting::kFixedStep, 0.25);
    const Setup setup{{{middleOf(geometry), 8.0}}};
    Solver solver(device(), thinSheets(geometry, round));
    solver.start(setup, parameters);
    solver.run();
    const Image whole = solver.phi();

    solver.start(setup, parameters);
    while (solver.advance(1 + static_cast<std::int64_t>(random() % 9)).state == RunState::Running)
      solver.setParameters(parameters);
    CHECK(std::ranges::equal(whole.bytes(), solver.phi().bytes()));

    // At the longest step, the front gets about as far.
    const Mask mask = solver.mask();
    Parameters adaptive = parameters;
    solver.start(setup, adaptive.unset(setting::kFixedStep));
    solver.run();
    CHECK(dice(solver.mask(), mask) > 0.95);
    // Strong attraction steepens φ at walls this thin, whatever the step. All else must hold.
    for (const std::string& finding : solver.brokenInvariants()) CHECK_THAT(finding, mentions("gradient"));
  }
}

}  // namespace isofront::test
