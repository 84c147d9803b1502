// The edge, region, local and map models.

#include "tests/levelset/phantoms.h"
#include "tests/support/catch.h"

namespace isofront::test {
namespace {

Parameters modelNamed(std::string_view name) {
  return Parameters().set(setting::kModel, name);
}

}  // namespace

TEST_CASE("The edge model stops on an edge, with values of its own choosing") {
  const Geometry geometry = awkwardGeometry({45, 35, GENERATE(1, 23)});
  const Mask ball = ballMask(geometry, middleOf(geometry), 13);
  Solver solver(device(), paint(ball, 100, 40, 3));
  solver.start({{{middleOf(geometry), 3.0}}}, modelNamed("edge"));
  CHECK(dice(finish(solver), ball) > 0.85);
  CHECK(solver.parameters().number(setting::kEdgeLevel) > 0);
}

TEST_CASE("Every edge filter can stop the edge model", "[long]") {
  const Geometry geometry = awkwardGeometry({71, 55, 1});
  const Mask disc = ballMask(geometry, middleOf(geometry), 22);
  for (const std::string& filter : setting::kEdgeFilter.choiceList()) {
    INFO(filter);
    const Image image =
        filter != "none"
            ? paint(disc, 100, 40, 1)
            : makeImage(geometry, PixelType::Float32, [&](const Index& at) {
                return std::exp(
                    -std::pow(distance(geometry, toContinuous(at), toContinuous(middleOf(geometry))) - 22,
                              2) /
                    2);
              });
    CHECK(dice(solve(image, {{{middleOf(geometry), 3.0}}},
                     modelNamed("edge").set(setting::kEdgeFilter, filter)),
               disc) > 0.85);
  }
}

TEST_CASE("A rough mask snaps to the edge beside it") {
  const Geometry geometry = awkwardGeometry({45, 35, 23});
  const Mask ball = ballMask(geometry, middleOf(geometry), 12);
  const Mask start = ballMask(geometry, middleOf(geometry), GENERATE(10.5, 13.5));
  const Mask snapped =
      solve(paint(ball, 100, 40, 3), {.start = start}, Parameters().set(setting::kPreset, "finish-mask"));
  CHECK(dice(start, ball) < 0.85);
  CHECK(dice(snapped, ball) > 0.95);
}

TEST_CASE("Finishing a mask keeps a thin part that shows no edge") {
  const Geometry geometry{.size = {40, 24, 24}, .spacing = {3, 3, 3}};
  const Mask rib = makeMask(geometry, [](const Index& at) {
    return at[0] > 2 && at[0] < 20 && std::hypot(at[1] - 8, at[2] - 8) < 1.5;
  });
  const Image image = paint(ballMask(geometry, {30, 14, 14}, 18), 500, 40, 3);
  CHECK(dice(solve(image, {.start = rib}, Parameters().set(setting::kPreset, "finish-mask")), rib) > 0.9);
}

TEST_CASE("A faint wall holds the edge model, although the image has far stronger edges") {
  const Geometry geometry{.size = {120, 60, 1}};
  const Mask disc = ballMask(geometry, {30, 30, 0}, 18);
  const Image faint = paint(disc, 100, 60, 1);
  const Image image = makeImage(geometry, PixelType::Float32,
                                [&](const Index& at) { return faint.at(at) + (at[0] > 100 ? 400 : 0); });
  CHECK(dice(solve(image, {{{{30, 30, 0}, 3.0}}}, modelNamed("edge")), disc) > 0.85);
}

TEST_CASE("Probabilities that overshoot their range keep the level of a half") {
  const Geometry geometry = awkwardGeometry({45, 35, 1});
  const Mask disc = ballMask(geometry, middleOf(geometry), 12);
  CHECK(dice(solve(paint(disc, 1, 0.02, 0.02), {{{middleOf(geometry)}}}, modelNamed("map")), disc) > 0.99);
}

TEST_CASE("The region model finds a weak, noisy object") {
  const Geometry geometry = awkwardGeometry({45, 35, GENERATE(1, 23)});
  const Mask ball = ballMask(geometry, middleOf(geometry), 13);
  const double inside = GENERATE(1010, 990);
  const Mask mask = solve(paint(ball, inside, 1000, 4), {{{middleOf(geometry), 4.0}}},
                          modelNamed("region").set(setting::kSmoothness, 0.6));
  CAPTURE(geometry.size[2], inside, mask.insideCount(), ball.insideCount());
  CHECK(dice(mask, ball) > 0.96);
}

TEST_CASE("The region model uses every channel, and variances if asked") {
  const Geometry geometry = awkwardGeometry({71, 55, 1});
  const Index middle = middleOf(geometry);
  const Mask disc = ballMask(geometry, middle, 16);
  // Each channel alone shows the disc joined to one half of the image.
  const auto channel = [&](int side) {
    return paint(makeMask(geometry,
                          [&](const Index& at) { return disc.inside(at) || (at[0] - middle[0]) * side > 0; }),
                 100, 0, 5);
  };
  Solver solver(device(), {channel(1), channel(-1)});
  solver.start({{{middle, 4.0}}}, modelNamed("region"));
  CHECK(dice(finish(solver), disc) > 0.97);

  std::mt19937 random(3);
  std::normal_distribution<double> normal;
  const Image texture = makeImage(geometry, PixelType::Float32, [&](const Index& at) {
    return normal(random) * (disc.inside(at) ? 1 : 12);
  });
  CHECK(dice(solve(texture, {{{middle, 4.0}}},
                   modelNamed("region").set(setting::kVariances, 1).set(setting::kSmoothness, 1)),
             disc) > 0.95);
}

TEST_CASE("The local model follows a structure through uneven brightness") {
  const Geometry geometry = awkwardGeometry({161, 25, GENERATE(1, 15)});
  const Index middle = middleOf(geometry);
  const Mask rod = makeMask(geometry, [&](const Index& at) {
    return distance(geometry, toContinuous(at), toContinuous({at[0], middle[1], middle[2]})) < 6;
  });
  const Image even = paint(rod, 100, 60, 3);
  // The background at the far end is brighter than the rod at the seed.
  const Image image = makeImage(geometry, PixelType::Float32, [&](const Index& at) {
    return even.at(at) + 0.5 * static_cast<double>(at[0]);
  });
  const Setup setup{{{{8, middle[1], middle[2]}, 3.0}}};
  CHECK(dice(solve(image, setup, modelNamed("local")), rod) > 0.97);
  CHECK(dice(solve(image, setup, modelNamed("region")), rod) < 0.8);
}

TEST_CASE("The map model takes probabilities, logits and masks") {
  const Geometry geometry = awkwardGeometry();
  const Mask ball = ballMask(geometry, middleOf(geometry), 10);
  for (const auto& [inside, outside] : {std::pair(0.9, 0.2), {8.0, -20.0}, {255.0, 0.0}}) {
    const Setup setup{.seeds = {{middleOf(geometry)}}, .map = paint(ball, inside, outside)};
    CHECK(dice(solve(constantImage(geometry, 0), setup, modelNamed("map")), ball) > 0.99);
  }
}

TEST_CASE("The kernels of every model run on a tiny image", "[small]") {
  const Geometry geometry = awkwardGeometry({13, 11, 1});
  const Mask disc = ballMask(geometry, middleOf(geometry), 4);
  const std::string model = GENERATE("edge", "region", "local");
  Parameters parameters =
      modelNamed(model).set(setting::kTime, 8).set(setting::kEdgeFilter, "none").set(setting::kEdgeLevel, 50);
  const Mask mask = solve(paint(disc, 0, 100), {{{middleOf(geometry)}}},
                          parameters.set(setting::kAttraction, 0).set(setting::kWindow, 5));
  CHECK(dice(mask, disc) > 0.85);
}

}  // namespace isofront::test
