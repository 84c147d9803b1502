#include <cmath>

#include "tests/change_pairs/pairs.h"
#include "tests/support/catch.h"
#include "tests/support/fixtures.h"

namespace isofront::test {
namespace {

using namespace change_setting;

Parameters published() {
  return Parameters().set(kMethod, "plog-flicm");
}

Mask detected(const LabelledPair& pair, const Parameters& parameters = {}) {
  return changedPixels(detectChange(device(), pair.scenes(), parameters));
}

Image mapped(const Image& image, const std::function<double(const Index&, double)>& value) {
  return makeImage(image.geometry(), PixelType::Float32,
                   [&](const Index& at) { return value(at, image.at(at)); });
}

/// Pixels that differ from a neighbour.
std::int64_t outlineLength(const Mask& mask) {
  std::int64_t length = 0;
  forEachVoxel({{1, 1, 0}, {mask.geometry().size}}, [&](const Index& at) {
    length += mask.inside(at) != mask.inside({at[0] - 1, at[1], 0}) ||
              mask.inside(at) != mask.inside({at[0], at[1] - 1, 0});
  });
  return length;
}

TEST_CASE("The map tells darker from brighter, and no data from both", "[small]") {
  const Size size{35, 18, 1};
  const Terrain later = [](PlanePoint at) { return at.real() < 7 ? 25 : at.real() > 27 ? 400 : 100; };
  const Image before =
      mapped(speckled([](PlanePoint) { return 100; }, size, 30, 1),
             [](const Index& at, double value) { return at == Index{3, 4, 0} ? NAN : value; });
  const Image after = mapped(speckled(later, size, 30, 2),
                             [](const Index& at, double value) { return at[1] == 17 ? INFINITY : value; });
  const ClassMap map =
      detectChange(device(), LabelledPair{"", before, after}.scenes(), GENERATE(Parameters(), published()));
  CHECK(map.counts()[ClassMap::kNoData] == 36);
  CHECK(map.pixels.at({3, 4, 0}) == ClassMap::kNoData);
  CHECK(map.pixels.at({2, 4, 0}) == 1);
  CHECK(map.pixels.at({17, 16, 0}) == 0);
  CHECK(map.pixels.at({34, 0, 0}) == 2);
  CHECK(map.foundCount() == Approx(14 * 17).margin(20));
}

TEST_CASE("plog-flicm follows its equations") {
  const LabelledPair pair = syntheticPair(fieldsTerrain(1), {133, 97, 1}, 3, 0.2, -8, 1);
  CHECK(dice(detected(pair, published()), plainFlicm(pair.before, pair.after)) > 0.998);
}

TEST_CASE("Speckle alone is no change") {
  const double looks = GENERATE(1, 4, 10);
  const double contrast = GENERATE(0.0, 0.8);
  const LabelledPair pair = syntheticPair(fieldsTerrain(2, 30, contrast), {211, 190, 1}, looks, 0.0, 0.0, 2);
  CHECK(detected(pair).insideCount() < 0.001 * 211 * 190);
}

TEST_CASE("A change of 6 dB is found over little and over most of a scene") {
  const double looks = GENERATE(1, 4);
  const double share = GENERATE(0.01, 0.7);
  const double decibels = GENERATE(-6, 6);
  CAPTURE(looks, share, decibels);
  const LabelledPair pair = syntheticPair(fieldsTerrain(3), {250, 230, 1}, looks, share, decibels, 3);
  const ClassMap map = detectChange(device(), pair.scenes());
  CHECK(kappa(changedPixels(map), pair.truth) > 0.85);
  CHECK(map.counts()[decibels < 0 ? 1 : 2] > 0.98 * static_cast<double>(map.foundCount()));
}

TEST_CASE("A strong change does not hide a clear weaker one") {
  const double looks = GENERATE(1.0, 4.4);
  const double weaker = GENERATE(0.5, 2.0);
  const Size size{300, 280, 1};
  const Terrain ground = fieldsTerrain(6);
  const auto factor = [=](PlanePoint at) {
    return std::max(at.real(), at.imag()) < 90 ? 0.1 : std::abs(at - PlanePoint(200, 190)) < 30 ? weaker : 1;
  };
  const Image before = speckled(ground, size, looks, 1);
  const Image after = speckled([&](PlanePoint at) { return ground(at) * factor(at); }, size, looks, 2);
  const Mask truth = makeMask(before.geometry(), [&](const Index& at) {
    return factor({static_cast<double>(at[0]), static_cast<double>(at[1])}) != 1;
  });
  CHECK(kappa(detected({"", before, after}), truth) > 0.95);
}

/// Water of that amplitude on the left, and land of 100.
Terrain shore(double water) {
  return [=](PlanePoint at) { return at.real() < 110 ? water : 100; };
}

Image rounded(const Image& image) {
  return mapped(image, [](const Index&, double value) { return std::round(value); });
}

TEST_CASE("A change of 6 dB is found on ground of any darkness") {
  const double water = GENERATE(0.01, 3.0);
  LabelledPair pair = syntheticPair(shore(water), {230, 220, 1}, 1, 0.01, GENERATE(-6, 6), 12);
  REQUIRE(pair.truth.inside({100, 150, 0}));
  CHECK(kappa(detected(pair), pair.truth) > 0.85);
  if (water > 1) CHECK(kappa(detected({"", rounded(pair.before), rounded(pair.after)}), pair.truth) > 0.85);
}

TEST_CASE("Rounding and the removal of thermal noise are no change") {
  const Size size{260, 150, 1};
  const auto flagged = [&](const std::function<Image(std::uint32_t)>& date) {
    return static_cast<double>(detected({"", date(1), date(2)}).insideCount()) / (260 * 150);
  };
  for (const double water : {0.5, 1.5})
    CHECK(flagged([&](std::uint32_t seed) { return rounded(speckled(shore(water), size, 30, seed)); }) <
          0.002);
  for (const double noise : {10.0, 400.0}) {
    CHECK(flagged([&](std::uint32_t seed) {
            return mapped(
                speckled(shore(std::sqrt(1.3 * noise)), size, 4.4, seed),
                [&](const Index&, double value) { return std::sqrt(std::max(value * value - noise, 1e-3)); });
          }) < 0.002);
  }
}

TEST_CASE("A faint change is found where the speckle allows it") {
  const LabelledPair pair = syntheticPair(fieldsTerrain(4), {160, 160, 1}, 20, 0.05, 1.5, 4);
  CHECK(kappa(detected(pair), pair.truth) > 0.85);
}

TEST_CASE("A gain is no change, unless it is known") {
  LabelledPair pair = syntheticPair(fieldsTerrain(5, 20, 0.7), {150, 140, 1}, 4, 0.1, -9, 5);
  const Mask plain = detected(pair);
  const double gain = GENERATE(1e-3, 4.0);
  pair.after = mapped(pair.after, [&](const Index&, double value) { return gain * value; });
  const ChangeEvidence evidence = measureChange(device(), pair.scenes(), {});
  CHECK(evidence.gainDecibels == Approx(20 * std::log10(gain)).margin(0.2));
  CHECK(evidence.warnings.size() == 1);
  CHECK(dice(detected(pair), plain) > 0.99);

  const ScenePair calibrated{sceneOf(pair.before, SceneInfo{.calibrated = true}),
                             sceneOf(pair.after, SceneInfo{.calibrated = true})};
  CHECK(detectChange(device(), calibrated).foundCount() > 0.85 * 150 * 140);
  CHECK(detected(pair, Parameters().set(kGain, 0)).insideCount() > 0.85 * 150 * 140);
}

TEST_CASE("Units and scale do not matter") {
  const LabelledPair pair = syntheticPair(fieldsTerrain(6), {120, 110, 1}, 4, 0.2, 7, 6);
  const auto inDecibels = [](const Image& image) {
    return sceneOf(mapped(image, [](const Index&, double value) { return 20 * std::log10(value) - 55; }),
                   SarUnits::Decibels);
  };
  const ScenePair scenes{inDecibels(pair.before), inDecibels(pair.after)};
  CHECK(dice(changedPixels(detectChange(device(), scenes)), detected(pair)) > 0.999);
  CHECK(dice(changedPixels(detectChange(device(), scenes, published())), detected(pair, published())) > 0.99);
}

TEST_CASE("Pairs without speckle or without signal") {
  const Parameters method = GENERATE(Parameters(), published());
  for (const Size& size : {Size{1, 1, 1}, Size{70, 1, 1}, Size{32, 40, 1}}) {
    for (const double level : {0, 50}) {
      const Image flat =
          makeImage(sceneGrid(size[0], size[1]), PixelType::UInt8, [&](const Index&) { return level; });
      CHECK(detectChange(device(), LabelledPair{"", flat, flat}.scenes(), method).counts()[0] ==
            size[0] * size[1]);
    }
  }
  LabelledPair pair = syntheticPair(fieldsTerrain(7), {90, 80, 1}, 1, 0.1, 0, 7);
  pair.after = mapped(
      pair.before, [&](const Index& at, double value) { return pair.truth.inside(at) ? 2 * value : value; });
  CHECK(dice(detected(pair, method), pair.truth) > 0.95);
  pair.after = mapped(pair.before, [](const Index&, double) { return NAN; });
  CHECK_THROWS_WITH(detected(pair, method), mentions("No pixel has data in both"));
}

TEST_CASE("A small patch of data in a large scene is enough", "[long]") {
  const LabelledPair pair = syntheticPair(fieldsTerrain(8), {50, 50, 1}, 6, 0.3, -8, 8);
  const Region place{{75, 975, 0}, {125, 1025, 1}};
  const auto embedded = [&](const Image& image) {
    return makeImage(sceneGrid(1600, 1100), PixelType::Float32, [&](const Index& at) {
      return place.contains(at) ? image.at({at[0] - 75, at[1] - 975, 0}) : NAN;
    });
  };
  const Mask found = detected({"", embedded(pair.before), embedded(pair.after)});
  CHECK(dice(Mask::whereNonZero(found.image().cropped(place)), pair.truth) > 0.95);
}

TEST_CASE("Tiles leave no seams", "[long]") {
  const LabelledPair pair = syntheticPair(fieldsTerrain(9), {333, 270, 1}, 1.5, 0.3, -5, 9);
  Parameters parameters = GENERATE(Parameters(), published(), Parameters().set(kRefine, 1));
  ScenePair scenes = pair.scenes();
  scenes.toAfter = GENERATE(Affine{}, Affine{{0.3, 0.2}, {1, 0.001}});
  const Mask whole = changedPixels(detectChange(device(), scenes, parameters));
  CHECK(kappa(whole, pair.truth) > 0.3);
  CHECK(dice(changedPixels(detectChange(device(), scenes, parameters.set(kSceneTile, 150))), whole) > 0.9995);
}

TEST_CASE("The settings move the result as they say", "[long]") {
  const LabelledPair pair = syntheticPair(fieldsTerrain(10), {170, 150, 1}, 1, 0.25, -6, 10);
  const Mask standard = detected(pair);
  CHECK(detected(pair, Parameters().set(kSensitivity, 2)).insideCount() > standard.insideCount());
  CHECK(detected(pair, Parameters().set(kSensitivity, 0.6)).insideCount() < standard.insideCount());
  CHECK(detected(pair, Parameters().set(kThreshold, 12)).insideCount() < 10);
  CHECK(outlineLength(detected(pair, Parameters().set(kSmoothing, 3))) < outlineLength(standard));
  const Mask refined = detected(pair, Parameters().set(kRefine, 1).set(kSmoothness, 2));
  CHECK(outlineLength(refined) < 0.9 * static_cast<double>(outlineLength(standard)));
  CHECK(kappa(refined, pair.truth) >= kappa(standard, pair.truth));
}

TEST_CASE("Change detection reports its progress and can be cancelled") {
  const LabelledPair pair = syntheticPair(fieldsTerrain(11), {100, 40, 1}, 4, 0.2, 6, 11);
  Parameters parameters = GENERATE(Parameters(), published());
  parameters.set(kSceneTile, 32);
  std::vector<double> reported;
  const Progress watch([&](double done) { return reported.emplace_back(done) < 2; });
  (void)measureChange(device(), pair.scenes(), parameters, watch);
  CHECK(std::ranges::is_sorted(reported));
  CHECK(reported.back() == Approx(1));
  CHECK_THROWS_AS(
      measureChange(device(), pair.scenes(), parameters, Progress([](double done) { return done < 0.5; })),
      Cancelled);
}

TEST_CASE("The classic pairs", "[data]") {
  constexpr std::array kPublished{0.889, 0.856, 0.831, 0.616, 0.702};
  double kappas = 0;
  double flagged = 0;
  double pixels = 0;
  const std::vector<LabelledPair> pairs = classicPairs();
  for (std::size_t n = 0; n < pairs.size(); ++n) {
    CAPTURE(pairs[n].name);
    CHECK(kappa(detected(pairs[n], published()), pairs[n].truth) == Approx(kPublished[n]).margin(0.003));
    kappas += kappa(detected(pairs[n]), pairs[n].truth);
    for (const LabelledPair& crop : unchangedCrops(pairs[n], 32)) {
      flagged += static_cast<double>(detected(crop).insideCount());
      pixels += 64 * 64;
    }
  }
  CHECK(kappas / 5 > 0.9);
  CHECK(flagged / pixels < 0.02);
}

}  // namespace
}  // namespace isofront::test
