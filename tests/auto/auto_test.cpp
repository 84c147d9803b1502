#include <cmath>

#include "core/io/medical/read.h"
#include "core/levelset/auto/auto.h"
#include "core/levelset/solver.h"
#include "tests/support/catch.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"

namespace isofront::test {
namespace {

using Shape = std::function<bool(const Index&)>;

Shape ball(const Geometry& geometry, const Index& centre, double radius) {
  return [=](const Index& at) { return distance(geometry, toContinuous(at), toContinuous(centre)) < radius; };
}

/// Along i, from 4 up to `end`.
Shape rod(const Index& through, double radius, std::int64_t end) {
  return [=](const Index& at) {
    return at[0] >= 4 && at[0] < end && std::hypot(at[1] - through[1], at[2] - through[2]) < radius;
  };
}

/// `inside` on a background of 100.
Image phantom(const Geometry& geometry, const Shape& shape, double noise, double inside = 200) {
  std::mt19937 random(7);
  std::normal_distribution<double> normal;
  return makeImage(geometry, PixelType::Float32,
                   [&](const Index& at) { return (shape(at) ? inside : 100) + noise * normal(random); });
}

struct Outcome {
  Mask mask;
  Parameters chosen;
  Warnings warnings;

  [[nodiscard]] double diceWith(const Shape& shape) const {
    return dice(mask, makeMask(mask.geometry(), shape));
  }
};

Outcome segment(const Image& image, const Setup& setup, const Parameters& parameters = {}) {
  Solver solver(device(), image);
  solver.start(setup, parameters);
  solver.run();
  return {solver.mask(), solver.parameters(), solver.warnings()};
}

Setup click(const Index& voxel) {
  return {.seeds = {{voxel}}};
}

Parameters automatic() {
  return Parameters().set(setting::kModel, "auto");
}

/// Two balls and the neck between them.
struct Dumbbell {
  Geometry geometry{.size = {64, 32, 32}};
  Index near{16, 16, 16}, far{47, 16, 16};
  Shape first = ball(geometry, near, 12), second = ball(geometry, far, 12);
  Shape both;

  explicit Dumbbell(double neck)
      : both([=, one = first, other = second](const Index& at) {
          return one(at) || other(at) || rod({0, 16, 16}, neck, 47)(at);
        }) {}
};

}  // namespace

TEST_CASE("Auto is the default unless a threshold is given") {
  const auto model = [](const Parameters& values) {
    return setting::resolved(values).choice(setting::kModel);
  };
  CHECK(model({}) == "auto");
  CHECK(model(Parameters().set(setting::kUpper, 3)) == "threshold");
  CHECK(model(automatic().set(setting::kLower, 3)) == "auto");
}

TEST_CASE("The speed is positive on a small shape, and nowhere else", "[small]") {
  for (const Size& size : {Size{13, 11, 1}, Size{10, 9, 8}}) {
    const Geometry geometry{.size = size};
    const Index centre{5, 4, size[2] / 2};
    const Shape shape = ball(geometry, centre, 3.3);
    Setup setup = click(centre);
    setup.barrier = makeMask(geometry, [](const Index& at) { return at[0] == 0; });
    const std::vector channels = {phantom(geometry, shape, 1)};
    const levelset::Tiling tiling(geometry, device().shape(), false);
    levelset::Guides guides(device());
    Parameters chosen;
    const levelset::Drive drive = levelset::autoDrive({device(), channels, setup, tiling, guides, chosen});
    const auto speeds = drive.guide.parts[0].read<float>(geometry.voxelCount());
    const Mask growing = makeMask(geometry, [&](const Index& at) { return speeds[geometry.offset(at)] > 0; });
    CHECK(dice(growing, makeMask(geometry, shape)) > 0.8);
  }
}

TEST_CASE("One click finds a ball, bright or dark, clean or noisy, in thick slices and in 2D") {
  const Geometry geometry = GENERATE(awkwardGeometry({48, 44, 24}), Geometry{.size = {90, 70, 1}},
                                     Geometry{.size = {56, 52, 9}, .spacing = {0.8, 0.8, 5}});
  const double noise = GENERATE(0, 10, 40), inside = GENERATE(0, 200);
  CAPTURE(geometry.size, noise, inside);
  const Index centre{25, 22, geometry.size[2] / 2};
  const Shape shape = ball(geometry, centre, 16 * geometry.finestSpacing());
  const Outcome outcome = segment(phantom(geometry, shape, noise, inside), click({29, 20, centre[2]}));
  CHECK(outcome.diceWith(shape) > 0.93);
  CHECK(outcome.warnings.empty());
}

TEST_CASE("The crop and the rays grow with the structure") {
  const Geometry geometry{.size = {500, 420, 1}};
  const Shape shape = ball(geometry, {260, 200, 0}, 170);
  CHECK(segment(phantom(geometry, shape, GENERATE(0, 15)), click({230, 190, 0})).diceWith(shape) > 0.99);
}

TEST_CASE("A crop too large for a cell a voxel keeps the image's resolution", "[long]") {
  const Geometry geometry{.size = {3100, 2700, 1}};
  const Shape one = ball(geometry, {40, 40, 0}, 25), other = ball(geometry, {3050, 2650, 0}, 25);
  const Shape both = [&](const Index& at) { return at[0] < 70 ? one(at) : at[0] > 3020 && other(at); };
  const Image image =
      makeImage(geometry, PixelType::UInt8, [&](const Index& at) { return both(at) ? 200 : 9; });
  CHECK(segment(image, {.seeds = {{{40, 40, 0}}, {{3050, 2650, 0}}}}).diceWith(both) > 0.99);
}

TEST_CASE("A leak through a neck is cut, unless the user says otherwise") {
  const Dumbbell dumbbell(2.5);
  const Image image = phantom(dumbbell.geometry, dumbbell.both, GENERATE(0, 12));
  CHECK(segment(image, click(dumbbell.near)).diceWith(dumbbell.first) > 0.96);
  CHECK(segment(image, click(dumbbell.near), Parameters().set(setting::kNeck, 0)).diceWith(dumbbell.both) >
        0.96);
  CHECK(segment(image, {.seeds = {{dumbbell.near}, {dumbbell.far}}}).diceWith(dumbbell.both) > 0.96);
}

TEST_CASE("An outside seed removes a whole leak at its neck, or its end of an even rod") {
  const Dumbbell dumbbell(7);
  const Image image = phantom(dumbbell.geometry, dumbbell.both, 8);
  Setup setup = click(dumbbell.near);
  CHECK(segment(image, setup).diceWith(dumbbell.both) > 0.96);
  setup.outside = {{{50, 18, 16}}};
  const Outcome corrected = segment(image, setup);
  CHECK(corrected.diceWith([&](const Index& at) { return dumbbell.both(at) && at[0] < 32; }) > 0.93);
  CHECK_FALSE(corrected.mask.inside({44, 8, 16}));
  const Image even = phantom(dumbbell.geometry, rod(dumbbell.near, 7, 60), 0);
  CHECK(segment(even, setup).diceWith(rod(dumbbell.near, 7, 38)) > 0.9);
}

TEST_CASE("A click on the fringe of a far larger neighbour does not take in all of it") {
  const Geometry geometry{.size = {72, 44, 44}};
  const Index first{11, 22, 22}, fringe{32, 22, 22}, middle{47, 22, 22};
  const Shape small = ball(geometry, first, 8), large = ball(geometry, middle, 19);
  const bool joined = GENERATE(true, false);
  const Image image = phantom(
      geometry,
      [&](const Index& at) { return small(at) || large(at) || (joined && rod(first, 1.5, 47)(at)); }, 0);
  const Mask corrected = segment(image, {.seeds = {{first}, {fringe}}}).mask;
  CHECK(corrected.inside(fringe));
  CHECK(corrected.inside(middle) == !joined);
  CHECK(segment(image, {.seeds = {{first}, {middle}}}).mask.inside({60, 22, 22}));
}

TEST_CASE("A further seed takes in a part of another intensity") {
  const Geometry geometry{.size = {80, 60, 1}};
  const Shape shape = ball(geometry, {40, 30, 0}, 22);
  const Image image = makeImage(geometry, PixelType::Int16, [&](const Index& at) {
    return !shape(at) ? 0 : at[0] < 40 ? 200 : 300;
  });
  CHECK(segment(image, click({30, 30, 0})).diceWith(shape) < 0.7);
  CHECK(segment(image, {.seeds = {{{30, 30, 0}}, {{50, 30, 0}}}}).diceWith(shape) > 0.97);
  // A slip into the background does not let the background in.
  CHECK(segment(image, {.seeds = {{{30, 30, 0}}, {{3, 3, 0}}}}).mask.insideCount() < 900);
}

TEST_CASE("A seed in a part that looks like the surroundings adds a patch, and not the surroundings") {
  const Geometry geometry{.size = {90, 80, 1}};
  const Shape shape = ball(geometry, {40, 40, 0}, 25), bite = ball(geometry, {60, 40, 0}, 8);
  const Image image = phantom(geometry, [&](const Index& at) { return shape(at) && !bite(at); }, 5);
  CHECK_FALSE(segment(image, click({35, 40, 0})).mask.inside({59, 45, 0}));
  const Outcome corrected = segment(image, {.seeds = {{{35, 40, 0}}, {{58, 40, 0}}}});
  CHECK(corrected.mask.inside({59, 45, 0}));
  CHECK_FALSE(corrected.mask.inside({72, 40, 0}));
  CHECK(corrected.diceWith(shape) > 0.96);
}

TEST_CASE("A seed in a tumour's thin, bright rim does not pass for the tumour's own tissue", "[data]") {
  const Image image = readImage(dataFolder() / "medical/sarcoma_pet_mr_ct/mr.nii.gz").image;
  const Mask first = segment(image, click({53, 32, 18})).mask;
  CHECK(dice(segment(image, {.seeds = {{{53, 32, 18}}, {{32, 41, 21}}}}).mask, first) > 0.95);
}

TEST_CASE("The chosen values give the same mask again, and the user's come first") {
  const Dumbbell dumbbell(GENERATE(2.5, 7));
  const Image image = phantom(dumbbell.geometry, dumbbell.both, 25);
  Setup setup = click(dumbbell.near);
  setup.outside = {{{2, 2, 2}}};
  const Outcome first = segment(image, setup);
  for (const Parameter* parameter :
       {&setting::kDenoise, &setting::kLower, &setting::kUpper, &setting::kNeck, &setting::kSmoothness})
    CHECK(first.chosen.isSet(*parameter));
  const Outcome again = segment(image, setup, first.chosen);
  CHECK(again.chosen == first.chosen);
  CHECK(dice(again.mask, first.mask) == 1);

  const Outcome strict =
      segment(image, setup, automatic().set(setting::kLower, 900).set(setting::kDenoise, 0));
  CHECK(strict.chosen.number(setting::kLower) == 900);
  CHECK(strict.chosen.number(setting::kDenoise) == 0);
  CHECK(strict.mask.insideCount() < 100);
  CHECK_FALSE(strict.warnings.empty());
  CHECK_THROWS_WITH(segment(image, setup, automatic().set(setting::kLower, 9).set(setting::kUpper, 3)),
                    mentions("above the upper"));
}

TEST_CASE("Small holes are filled, and a cavity is not") {
  const Geometry geometry{.size = {110, 110, 1}};
  const Shape outer = ball(geometry, {55, 55, 0}, 50), cavity = ball(geometry, {55, 55, 0}, 22),
              speck = ball(geometry, {55, 18, 0}, 3);
  const Image image =
      phantom(geometry, [&](const Index& at) { return outer(at) && !cavity(at) && !speck(at); }, 4);
  const Outcome outcome = segment(image, click({18, 55, 0}));
  CHECK(outcome.mask.inside({55, 18, 0}));
  CHECK(outcome.diceWith([&](const Index& at) { return outer(at) && !cavity(at); }) > 0.98);
}

TEST_CASE("Auto starts from a mask, and keeps to the box, the barrier and the data") {
  const Geometry geometry{.size = {40, 40, 36}};
  const Index centre{20, 20, 18};
  const Shape whole = ball(geometry, centre, 13),
              part = [&](const Index& at) { return whole(at) && at[0] < 24; };
  const Image image = phantom(geometry, whole, 8);
  CHECK(segment(image, {.start = makeMask(geometry, ball(geometry, centre, 5))}).diceWith(whole) > 0.96);
  CHECK(segment(image, {.seeds = {{centre}}, .box = Region{{2, 3, 1}, {24, 40, 36}}}).diceWith(part) > 0.96);
  const Mask wall = makeMask(geometry, [](const Index& at) { return at[0] == 24; });
  CHECK(segment(image, {.seeds = {{centre}}, .barrier = wall}).diceWith(part) > 0.96);

  const Image spoiled = makeImage(geometry, PixelType::Float32,
                                  [&](const Index& at) { return at[0] < 24 ? image.at(at) : NAN; });
  CHECK(segment(spoiled, click({23, 20, 18})).diceWith(part) > 0.96);
  for (const Outcome& empty : {segment(spoiled, click({30, 20, 18})),
                               segment(image, {.seeds = {{centre}}, .box = Region{{}, {5, 5, 5}}})}) {
    CHECK(empty.mask.insideCount() == 0);
    CHECK_THAT(empty.warnings.at(0), mentions("empty"));
  }
}

TEST_CASE("A start mask that is an outline is corrected, and does not flood its like") {
  const Geometry geometry{.size = {64, 32, 32}};
  const Shape whole = rod({0, 16, 16}, 6, 60),
              part = [&](const Index& at) { return whole(at) && at[0] < 30; };
  const Outcome outcome =
      segment(phantom(geometry, whole, 8, GENERATE(30, 200)), {.start = makeMask(geometry, part)});
  CHECK(outcome.diceWith(part) > 0.93);
  CHECK(outcome.chosen.isSet(setting::kMargin));
}

TEST_CASE("Competing fronts each learn their own tissue, in any order") {
  const Geometry geometry{.size = {80, 60, 1}};
  const Index bright{20, 30, 0}, dark{55, 30, 0};
  const Shape first = ball(geometry, bright, 14), second = ball(geometry, dark, 14);
  const Image noisy = phantom(geometry, first, 5);
  const Image image = makeImage(geometry, PixelType::Float32,
                                [&](const Index& at) { return noisy.at(at) - (second(at) ? 80 : 0); });
  std::vector<Seed> seeds{{bright}, {dark}};
  if (GENERATE(false, true)) std::ranges::reverse(seeds);
  const Outcome outcome = segment(image, {.seeds = seeds}, automatic().set(setting::kCompete, 1));
  CHECK(outcome.diceWith([&](const Index& at) { return first(at) || second(at); }) > 0.97);
}

TEST_CASE("Mirroring an image or swapping its axes leaves the window as it is") {
  const Geometry geometry{.size = {40, 40, GENERATE(1, 40)}};
  const Index seed{15, 22, geometry.size[2] / 3};
  const Image image = phantom(geometry, ball(geometry, {18, 20, seed[2]}, 11), 15);
  const auto turned = [&](const Index& at) { return Index{39 - at[1], at[0], at[2]}; };
  const Parameters plain = segment(image, click(seed)).chosen;
  const Parameters other =
      segment(makeImage(geometry, PixelType::Float32, [&](const Index& at) { return image.at(turned(at)); }),
              click({seed[1], 39 - seed[0], seed[2]}))
          .chosen;
  for (const Parameter* parameter : {&setting::kLower, &setting::kUpper})
    CHECK(other.number(*parameter) == Approx(plain.number(*parameter)).epsilon(1e-4));
}

TEST_CASE("A constant image is all one structure, however small") {
  const Size size = GENERATE(Size{1, 1, 1}, Size{2, 2, 1}, Size{1, 9, 1}, Size{1, 1, 7}, Size{20, 17, 9});
  const double value = GENERATE(0, -1234.5);
  CAPTURE(size, value);
  const Image image = makeImage({.size = size}, PixelType::Float32, [&](const Index&) { return value; });
  CHECK(segment(image, click({})).mask.insideCount() == image.geometry().voxelCount());
}

TEST_CASE("One click finds the demo MRI's white matter and its ventricles", "[long]") {
  const Image image = readImage(demoFile("ch2.nii.gz")).image;
  const Mask white = segment(image, click({60, 120, 101})).mask;
  CHECK(white.inside({120, 120, 101}));  // The other hemisphere.
  CHECK(white.insideCount() == Approx(550'000).epsilon(0.25));
  const Mask ventricles = segment(image, click({80, 120, 93})).mask;
  CHECK(ventricles.insideCount() == Approx(18'000).epsilon(0.25));
  for (const Index& nucleus : {Index{79, 138, 82}, Index{58, 110, 56}})  // They touch the cortex.
    CHECK(segment(image, click(nucleus)).mask.insideCount() == Approx(10'000).epsilon(0.6));
}

}  // namespace isofront::test
