#include "core/io/medical/read.h"
#include "core/shapes/detect/slice.h"
#include "tests/shapes/overlap.h"
#include "tests/shapes/scenes.h"
#include "tests/support/catch.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"

namespace isofront::test {

TEST_CASE("At least 95 of 100 hidden figures in clutter and noise are found", "[long]") {
  int found = 0;
  for (unsigned seed = 0; seed < 100; ++seed) {
    const PosedScene scene = posedScene(seed);
    const auto matches = findTemplate(device(), scene.image, scene.figure.picture()).matches;
    if (!matches.empty() && scene.isFoundBy(matches.front())) {
      ++found;
    } else {
      UNSCOPED_INFO("Missed scene " << seed);
    }
  }
  CHECK(found >= 95);
}

TEST_CASE("Both work distributions give the same matches", "[small]") {
  const Polygon shape = placed(figure(3).polygon, {}, 0, 0.35);
  Image image = canvas(40, 60), example = canvas(33, 60);
  paint(example, placed(shape, {16, 16}), 200);
  paint(image, placed(shape, {20.5, 18}, 130), 200);
  std::vector<Match> best;
  for (const char* voting : {"occupancy", "balanced"}) {
    using namespace detect_setting;
    const Parameters parameters = Parameters().set(kVoting, voting).set(kScaleMin, 0.95).set(kScaleMax, 1.05);
    const auto matches = findTemplate(device(), image, example, parameters).matches;
    REQUIRE(matches.size() == 1);
    best.push_back(matches.front());
  }
  CHECK(best[0].angle == Approx(130).margin(2));
  CHECK(best[0].centre[0] == Approx(20.5).margin(0.5));
  CHECK(best[0].centre == best[1].centre);
  CHECK(best[0].score == best[1].score);
}

TEST_CASE("Each of several look-alikes is found once, and becomes its own label") {
  const Figure shape = figure(2);
  const bool dark = GENERATE(false, true);
  const std::vector<PosedScene> truths{
      {shape, {}, {50, 55}, 20, 0.6}, {shape, {}, {170, 70}, 200, 1.4}, {shape, {}, {80, 180}, 305, 1}};
  Image image = canvas(256, 120), truth = canvas(256, 0);
  paint(image, placed(figure(3).polygon, {190, 190}), dark ? 20 : 220);
  for (const PosedScene& one : truths) {
    const Polygon polygon = placed(shape.polygon, one.centre, one.angle, one.scale);
    paint(image, polygon, 120 + (dark ? -70 : 70) * one.scale);
    Image own = canvas(256, 0);
    paint(own, polygon, 1);
    for (std::size_t i = 0; i < own.voxels<float>().size(); ++i)
      truth.voxels<float>()[i] += own.voxels<float>()[i] > 0.5 ? static_cast<float>(one.angle) : 0;
  }
  std::mt19937 random(1);
  addNoise(image, 5, random);

  const Detection byPicture = findTemplate(
      device(), image, shape.picture(), Parameters().set(detect_setting::kObjects, dark ? "dark" : "auto"));
  REQUIRE(byPicture.matches.size() == 3);
  for (const PosedScene& one : truths)
    CHECK(std::ranges::count_if(byPicture.matches,
                                [&](const Match& match) { return one.isFoundBy(match); }) == 1);

  const Mask example = makeMask(truth.geometry(), [&](const Index& at) { return truth.at(at) == 305; });
  Warnings warnings;
  const Detection byMask = findTemplate(device(), image, templateOfMask(image, example));
  const Overlap overlap = overlapOf(truth, growMatches(device(), image, byMask).toLabelMap(warnings));
  CHECK(overlap.precision == 1);
  CHECK(overlap.meanOverlap > 0.9);
}

TEST_CASE("A template is found on a slice whose pixels are not square") {
  Image fine = canvas(160, 60);
  paint(fine, placed(figure(3).polygon, {70, 90}, 40, 1.2), 200);
  const Geometry grid{.size = {3, 160, 80}, .spacing = {3, 0.5, 1}};
  const Image volume = makeImage(grid, PixelType::Int16, [&](const Index& at) {
    return at[0] == 1 ? fine.at({at[1], 2 * at[2], 0}) : 0;
  });
  const Image example = figure(3).picture().withGeometry({.size = {97, 97, 1}, .spacing = {0.4, 0.4, 1}});
  const VolumeSlice slice{0, 1};
  const auto matches = findTemplate(device(), slice.of(volume), example).matches;
  REQUIRE(matches.size() == 1);
  CHECK(distance(grid, slice.toVolume(matches[0].centre), {1, 70, 45}) < 0.3);
  CHECK(matches[0].angle == Approx(40).margin(1));
  CHECK(matches[0].scale == Approx(1.5).epsilon(0.02));
}

TEST_CASE("An empty scene gives no match") {
  std::mt19937 random(5);
  for (const unsigned seed : {0, 1, 2, 3}) {
    Image image = canvas(256, 70);
    if (seed > 0) addNoise(image, 12, random);
    CHECK(findTemplate(device(), image, figure(seed).picture()).matches.empty());
    CHECK(findBalls(device(), image).matches.empty());
  }
  Image clutter = canvas(256, 70);
  addClutter(clutter, 24, random);
  addNoise(clutter, 12, random);
  CHECK(findTemplate(device(), clutter, figure(3).picture()).matches.empty());
}

TEST_CASE("A template without edges is refused") {
  const Image image = figure(0).picture();
  std::mt19937 random(2);
  Image noise = canvas(48, 9);
  addNoise(noise, 3, random);
  for (const Image& blank : {canvas(48, 0), canvas(48, 201.7F), canvas(1, 3), canvas(20, NAN), noise}) {
    CAPTURE(blank.at({}));
    CHECK_THROWS_WITH(findTemplate(device(), image, blank), mentions("no edges"));
  }
  CHECK_THROWS_WITH(templateOfMask(image, Mask(image.geometry())), mentions("empty"));
}

TEST_CASE("A silhouette whose sides lie on the template's border is refused") {
  const int object = GENERATE(0, 255);
  const Image hook = makeImage({.size = {60, 70, 1}}, PixelType::UInt8, [&](const Index& at) {
    const bool inside = Region{{8, 8, 0}, {52, 62, 1}}.contains(at) && (at[0] < 26 || at[1] > 44);
    return inside ? object : 255 - object;
  });
  CHECK_THROWS_WITH(findTemplate(device(), hook, hook.cropped({{8, 8, 0}, {52, 62, 1}})),
                    mentions("cut off"));
  const auto matches = findTemplate(device(), hook, hook.cropped({{6, 6, 0}, {54, 64, 1}})).matches;
  REQUIRE_FALSE(matches.empty());
  CHECK(matches[0].scale == Approx(1).margin(0.02));
}

TEST_CASE("A tight box round a soft, noisy object serves as a template") {
  Image image = makeImage({.size = {120, 60, 1}}, PixelType::Float32, [](const Index& at) {
    const double radius =
        std::min(std::hypot((at[0] - 30) / 1.6, at[1] - 30), std::hypot(at[0] - 90, (at[1] - 30) / 1.6));
    return 100 / (1 + std::exp((radius - 10) / 2));
  });
  std::mt19937 random(4);
  addNoise(image, 2, random);
  CHECK(findTemplate(device(), image, image.cropped({{9, 16, 0}, {52, 45, 1}})).matches.size() == 2);
}

TEST_CASE("A small circle is found", "[small]") {
  Image image = canvas(27, 200);
  paint(image, placed(ellipse(7, 7), {12.3, 14}), 50);
  const auto matches =
      findBalls(device(), image,
                Parameters().set(detect_setting::kRadiusMin, 6).set(detect_setting::kRadiusMax, 8))
          .matches;
  REQUIRE(matches.size() == 1);
  CHECK_FALSE(matches[0].bright);
  CHECK(matches[0].centre[0] == Approx(12.3).margin(0.2));
  CHECK(matches[0].radius == Approx(7).margin(0.3));
}

TEST_CASE("Spheres are found with unequal spacing, and grow into labels") {
  const Geometry grid = awkwardGeometry({70, 50, 30});
  const std::vector<std::pair<ContinuousIndex, double>> spheres{{{20.4, 20, 14.5}, 12}, {{52, 33.3, 10}, 6}};
  const Image truth = makeImage(grid, PixelType::UInt8, [&](const Index& at) {
    const auto holds = [&](int n) {
      return distance(grid, toContinuous(at), spheres[n].first) < spheres[n].second;
    };
    return holds(0) ? 1 : holds(1) ? 2 : 0;
  });
  Image image =
      makeImage(grid, PixelType::Float32, [&](const Index& at) { return truth.at(at) > 0 ? 100 : 0; });
  std::mt19937 random(3);
  addNoise(image, 8, random);
  Detection detection = findBalls(device(), image);
  REQUIRE(detection.matches.size() == 2);
  std::ranges::sort(detection.matches, std::greater(), &Match::radius);
  for (const int n : {0, 1}) {
    CHECK(distance(grid, detection.matches[n].centre, spheres[n].first) < 0.4);
    CHECK(detection.matches[n].radius == Approx(spheres[n].second).margin(0.5));
  }
  Warnings warnings;
  CHECK(overlapOf(truth, growMatches(device(), image, detection).toLabelMap(warnings)).meanOverlap > 0.85);
}

TEST_CASE("Circles and competing fronts find the labelled nuclei", "[data]") {
  const Image image = readImage(dataFolder() / "medical/nuclei_2d/image.tif").image;
  const Image truth = readImage(dataFolder() / "medical/nuclei_2d/labels.tif").image;
  const Detection detection = findBalls(device(), image);
  Warnings warnings;
  const Overlap fronts = overlapOf(truth, growMatches(device(), image, detection).toLabelMap(warnings));
  CHECK(fronts.recall >= 0.75);
  CHECK(fronts.precision >= 0.75);
  CHECK(fronts.meanOverlap > overlapOf(truth, discsOf(detection)).meanOverlap);
}

}  // namespace isofront::test
