// Starting, steering and stopping a run.

#include "tests/levelset/phantoms.h"
#include "tests/support/catch.h"

namespace isofront::test {

TEST_CASE("A seed of one voxel grows under default settings") {
  const Geometry geometry = awkwardGeometry({37, 29, GENERATE(1, 23)});
  const Mask ball = ballMask(geometry, middleOf(geometry), 10);
  const Mask mask = solve(paint(ball, 100, 0, 5), {{{middleOf(geometry), 0.01}}},
                          Parameters().set(setting::kLower, 50).set(setting::kUpper, 150));
  CHECK(dice(mask, ball) > 0.99);
}

TEST_CASE("A seed on thick slices grows, and the front comes to rest") {
  const Geometry geometry{.size = {61, 57, 9}, .spacing = {0.8, 0.8, 6.5}};
  const Mask ball = ballMask(geometry, middleOf(geometry), 18);
  Solver solver(device(), paint(ball, 0.8, -0.6, 0.15));
  // The default seed with the default smoothness, and a seed large enough for more.
  const auto [radius, smoothness] = GENERATE(std::pair(1.6, 0.16), std::pair(4.0, 0.4));
  solver.start({{{middleOf(geometry), radius}}}, speedParameters(smoothness));
  solver.advance(3000);
  REQUIRE(solver.status().state == RunState::Settled);
  CHECK(dice(finish(solver), ball) > 0.97);
}

TEST_CASE("A front comes to rest on a sharp edge, without specks or holes") {
  const Geometry geometry =
      GENERATE(Geometry{.size = {33, 31, 29}}, awkwardGeometry(), awkwardGeometry({37, 29, 1}));
  const Mask ball = ballMask(geometry, middleOf(geometry), 12);
  Solver solver(device(), paint(ball, 1, -1));
  for (const double smoothness : {0.0, 0.05, 0.16}) {
    CAPTURE(geometry.size[0], geometry.size[2], smoothness);
    solver.start({{{middleOf(geometry)}}}, speedParameters(smoothness));
    CHECK(dice(finish(solver), ball) == 1);
    CHECK(solver.status().steps < 400);
  }
}

TEST_CASE("A threshold at the seed's own value includes it") {
  const Geometry geometry = awkwardGeometry({37, 29, 1});
  const Mask disc = ballMask(geometry, middleOf(geometry), 10);
  const Image white =
      makeImage(geometry, PixelType::UInt8, [&](const Index& at) { return disc.inside(at) ? 255 : 0; });
  CHECK(dice(solve(white, {{{middleOf(geometry)}}},
                   Parameters().set(setting::kLower, 200).set(setting::kUpper, 255)),
             disc) == 1);
  CHECK(dice(solve(disc.image(), {{{middleOf(geometry)}}}, Parameters().set(setting::kLower, 1)), disc) == 1);
}

TEST_CASE("One threshold leaves the window open, and equal thresholds pick one value") {
  const Geometry geometry = awkwardGeometry();
  const Mask ball = ballMask(geometry, middleOf(geometry), 10);
  Image image = paint(ball, 100, 0);
  const Setup setup{{{middleOf(geometry)}}};
  CHECK(dice(solve(image, setup, Parameters().set(setting::kLower, 100).set(setting::kUpper, 100)), ball) >
        0.99);
  image.voxels<float>()[0] = 1e9;  // Such as metal in a CT.
  CHECK(dice(solve(image, setup, Parameters().set(setting::kLower, 50)), ball) > 0.99);
  CHECK(dice(solve(paint(ball, -900, 0), setup, Parameters().set(setting::kPreset, "lung")), ball) > 0.99);
}

TEST_CASE("Parameters and seeds can change while the front moves, and after it has settled") {
  const Geometry geometry = awkwardGeometry();
  const Index middle = middleOf(geometry);
  const Image image = makeImage(geometry, PixelType::Float32, [&](const Index& at) {
    return -distance(geometry, toContinuous(at), toContinuous(middle));
  });
  const auto within = [](double radius) {
    return Parameters().set(setting::kLower, -radius).set(setting::kSmoothness, 0.01);
  };
  Solver solver(device(), image);
  solver.start({{{middle}}}, within(13));
  solver.advance(12);
  solver.setParameters(within(8));
  CHECK(radiusOfVolume(finish(solver)) == Approx(8).margin(0.2));
  solver.setParameters(within(12));
  CHECK(solver.status().state == RunState::Running);
  CHECK(radiusOfVolume(finish(solver)) == Approx(12).margin(0.2));
  solver.addSeeds({{{1, 1, 1}}});
  CHECK(solver.mask().inside({1, 1, 1}));
  CHECK_FALSE(finish(solver).inside({1, 1, 1}));
}

TEST_CASE("The adaptive step follows the speed near the front, and the last step lands on the time") {
  const Geometry geometry{.size = {151, 9, 1}, .spacing = {0.5, 0.5, 1}};
  Solver solver(device(), makeImage(geometry, PixelType::Float32,
                                    [](const Index& at) { return at[0] < 100 ? 0.5 : 1; }));
  solver.start({{{{0, 4, 0}, 5.0}}}, speedParameters(0, 101.3));
  CHECK(solver.advance(64).timeStep == Approx(0.5));
  while (solver.status().voxels < 100 * 9) solver.advance(4);
  CHECK(solver.advance(4).timeStep == Approx(0.95 * 0.5 / std::sqrt(2)).epsilon(1e-3));
  CHECK(solver.run().state == RunState::TimeReached);
  CHECK(solver.status().time == 101.3);

  solver.setParameters(speedParameters(10, 200));
  CHECK(solver.advance(1).timeStep < 0.5 * 0.5 / (4 * 10));
}

TEST_CASE("Wrong requests are refused and change nothing") {
  const Geometry geometry = awkwardGeometry();
  const Setup setup{{{middleOf(geometry)}}};
  Solver solver(device(), constantImage(geometry, 1));
  solver.start(setup, speedParameters(0.2, 6));
  solver.advance(8);
  const std::int64_t voxels = solver.status().voxels;
  CHECK_THROWS_WITH(solver.start({{{{37, 0, 0}}}}, speedParameters(0.2)), mentions("37,0,0 lies outside"));
  CHECK_THROWS_WITH(solver.start({{{{1, 1, 1}, -2.0}}}, speedParameters(0.2)), mentions("radius"));
  CHECK_THROWS_WITH(solver.start({}, speedParameters(0.2)), mentions("nothing to start from"));
  CHECK_THROWS_WITH(solver.start({.start = Mask(geometry)}, speedParameters(0.2)),
                    mentions("start mask is empty"));
  CHECK_THROWS_WITH(solver.setParameters(speedParameters(0.2).set(setting::kLower, 3)),
                    mentions("above the upper"));
  CHECK_THROWS_WITH(solver.setParameters(speedParameters(0.2).set(setting::kFixedStep, 0.5)),
                    mentions("not stable"));
  CHECK_THROWS_WITH(solver.setParameters(speedParameters(0.2).set(setting::kMargin, 2)),
                    mentions("start mask"));
  CHECK(solver.status().voxels == voxels);
  CHECK(dice(finish(solver), solve(constantImage(geometry, 1), setup, speedParameters(0.2, 6))) == 1);
}

TEST_CASE("A cancelled run can go on") {
  const Geometry geometry = awkwardGeometry({301, 9, 1});
  Solver solver(device(), constantImage(geometry, 1));
  solver.start({{{{0, 0, 0}}}}, speedParameters(0.2, 300));
  CHECK_THROWS_AS(solver.run(Progress([](double done) { return done < 0.1; })), Cancelled);
  CHECK(solver.status().voxels < geometry.voxelCount());
  CHECK(finish(solver).insideCount() == geometry.voxelCount());
}

TEST_CASE("A front that no edge has stopped is reported") {
  const Geometry geometry = awkwardGeometry({37, 29, 1});
  Solver solver(device(), constantImage(geometry, 5));
  solver.start({{{middleOf(geometry)}}}, Parameters().set(setting::kModel, "edge"));
  solver.run();
  REQUIRE(solver.warnings().size() == 1);
  CHECK_THAT(solver.warnings().front(), mentions("probably leaked"));
}

TEST_CASE("The presets for CT find their tissue") {
  const Geometry geometry = awkwardGeometry({37, 29, 1});
  const Mask disc = ballMask(geometry, middleOf(geometry), 10);
  for (const auto& [preset, hounsfield] :
       {std::pair("bone", 700), {"lung", -800}, {"contrast-vessels", 350}}) {
    INFO(preset);
    CHECK(dice(solve(paint(disc, hounsfield, 40, 15), {{{middleOf(geometry)}}},
                     Parameters().set(setting::kPreset, preset)),
               disc) > 0.98);
  }
}

TEST_CASE("The bone preset follows a sheet or a tube that is one or two voxels thick") {
  const Geometry geometry{.size = {90, 14, 20}};
  const int thickness = GENERATE(1, 2), width = GENERATE(true, false) ? thickness : 14;
  const Mask thin = makeMask(geometry, [&](const Index& at) {
    return at[1] >= 6 && at[1] < 6 + thickness && at[2] >= 3 && at[2] < 3 + width;
  });
  CAPTURE(thickness, width);
  CHECK(dice(solve(paint(thin, 800, 30), {{{{4, 6, 3}, 1.0}}}, Parameters().set(setting::kPreset, "bone")),
             thin) > 0.98);
}

TEST_CASE("An empty result is explained") {
  const Geometry geometry = awkwardGeometry();
  const auto explanation = [&](double value, double smoothness) {
    Solver solver(device(), constantImage(geometry, value));
    solver.start({{{middleOf(geometry)}}}, speedParameters(smoothness));
    CHECK(finish(solver).insideCount() == 0);
    return solver.warnings().at(0);
  };
  CHECK_THAT(explanation(-7, 0.2),
             mentions("empty") && mentions("-7") && mentions("not above the threshold of 0"));
  CHECK_THAT(explanation(0.1, 2), mentions("empty") && mentions("Lower the smoothness"));
  CHECK_THAT(explanation(NAN, 0.2), mentions("no data"));
}

}  // namespace isofront::test
