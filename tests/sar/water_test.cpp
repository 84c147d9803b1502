#include "core/sar/water.h"

#include "core/scene/sample.h"
#include "tests/sar/speckle.h"
#include "tests/support/catch.h"

namespace isofront::test {
namespace {

/// A lake, and a winding river that narrows.
bool isWet(const Index& at) {
  const auto [x, y, z] = toContinuous(at).values;
  return inDisc(at, 90, 80, 45) || std::abs(y - 170 - 25 * std::sin(x / 23)) < 12 - x / 30;
}

Image wetland(unsigned seed, const std::function<bool(const Index&)>& wet = isWet) {
  return speckled(sceneGrid(293, 227), 4.4, seed, [&](const Index& at) {
    return at[0] > 280 ? NAN : wet(at) ? -27 : -16 + std::sin(0.05 * static_cast<double>(at[0]));
  });
}

DateBands crossPolarised(const Image& image, SarUnits units = SarUnits::Power) {
  return {sceneWithUnits(image, units, {.polarisations = {"VH"}})};
}

Mask classOf(const WaterResult& result, int value = 1) {
  return makeMask(result.map.pixels.geometry(),
                  [&](const Index& at) { return result.map.pixels.at(at) == value; });
}

}  // namespace

TEST_CASE("Water is where either band is dark, and gaps stay gaps", "[small]") {
  const auto stripes = [](std::int64_t darkFrom, double land) {
    return makeImage(sceneGrid(27, 5), PixelType::Float32, [=](const Index& at) {
      return at[0] == 26 ? NAN : at[0] >= darkFrom && at[0] < darkFrom + 5 ? land - 12 : land;
    });
  };
  DateBands date = crossPolarised(stripes(2, -16), SarUnits::Decibels);
  date.coPolarised = sceneOf(stripes(14, -8), SarUnits::Decibels);
  const auto counts = mapWater(device(), date, {},
                               Parameters().set(water_setting::kSigma, 0).set(water_setting::kSmoothness, 0))
                          .map.counts();
  CHECK(counts[1] == 50);
  CHECK(counts[ClassMap::kNoData] == 5);
}

TEST_CASE("Water is the same in tiles and in all units") {
  const Image power = wetland(1);
  const Mask whole = classOf(mapWater(device(), crossPolarised(power), {}, {}));
  CHECK(dice(whole, makeMask(power.geometry(), [](const Index& at) { return isWet(at) && at[0] <= 280; })) >
        0.97);
  CHECK(dice(whole, classOf(mapWater(device(), crossPolarised(power), {},
                                     Parameters().set(kSceneTile, 75)))) > 0.9995);
  for (const SarUnits units : {SarUnits::Amplitude, SarUnits::Decibels})
    CHECK(dice(whole, classOf(mapWater(device(), crossPolarised(inUnits(power, units), units), {}, {}))) >
          0.9995);
}

TEST_CASE("The level set removes specks that the threshold leaves", "[long]") {
  const DateBands dry = crossPolarised(speckled(sceneGrid(200, 200), 2, 6, [](const Index&) { return -19; }));
  const Parameters plain = Parameters().set(water_setting::kThreshold, -22).set(water_setting::kSigma, 1.5);
  const auto specks = [&](double smoothness) {
    return mapWater(device(), dry, {}, Parameters(plain).set(water_setting::kSmoothness, smoothness))
        .map.foundCount();
  };
  CHECK(2 * specks(*water_setting::kSmoothness.standard) < specks(0));
}

TEST_CASE("Dark land of few looks is no water", "[long]") {
  const double looks = GENERATE(1, 2);
  const Geometry grid = sceneGrid(220, 200);
  const auto lake = [](const Index& at) { return inDisc(at, 110, 100, 50); };
  const Image power = speckled(grid, looks, 7, [&](const Index& at) { return lake(at) ? -27 : -19; });
  CHECK(dice(classOf(mapWater(device(), crossPolarised(power), {}, {})), makeMask(grid, lake)) > 0.97);
}

TEST_CASE("A raw date without shores takes the other's threshold, unless it may be all water", "[long]") {
  const auto raw = [](const Image& power, double gain) {
    return crossPolarised(inUnits(power, SarUnits::Amplitude, gain), SarUnits::Amplitude);
  };
  const DateBands wet = raw(wetland(2), 1e6);
  const DateBands dry = raw(wetland(3, [](const Index&) { return false; }), 0.5e6);
  const Mask alone = classOf(mapWater(device(), wet, {}, {}));
  const WaterResult flood = mapWater(device(), wet, dry, {});
  CHECK(dice(classOf(flood, 1), alone) > 0.999);
  CHECK_THAT(flood.warnings.at(1), mentions("difference on land, -3.0 dB"));
  CHECK(dice(classOf(mapWater(device(), dry, wet, {}), 3), alone) > 0.999);
  CHECK_THROWS_WITH(mapWater(device(), raw(wetland(4, [](const Index&) { return true; }), 1e6), wet, {}),
                    mentions("--threshold"));
}

TEST_CASE("A raw scene gets a threshold from its shores, or a refusal", "[long]") {
  const auto raw = [](const Image& power) {
    return crossPolarised(inUnits(power, SarUnits::Amplitude, 1e6), SarUnits::Amplitude);
  };
  const WaterResult found = mapWater(device(), raw(wetland(2)), {}, {});
  CHECK(found.threshold == Approx(60 - 22).margin(1.5));
  CHECK_THAT(found.warnings.at(0), mentions("not calibrated"));
  const DateBands dry = raw(wetland(2, [](const Index&) { return false; }));
  CHECK_THROWS_WITH(mapWater(device(), dry, {}, {}), mentions("--threshold"));
  CHECK(mapWater(device(), dry, {}, Parameters().set(water_setting::kThreshold, 38)).map.foundCount() == 0);
  const DateBands town = raw(speckled(sceneGrid(256, 256), 4.4, 3,
                                      [](const Index& at) { return inDisc(at, 128, 128, 40) ? -5 : -16; }));
  CHECK_THROWS_WITH(mapWater(device(), town, {}, {}), mentions("town"));
}

TEST_CASE("Two dates split water into new, permanent and receded", "[long]") {
  const auto lakeAt = [](double x) { return [x](const Index& at) { return inDisc(at, x, 110, 70); }; };
  const WaterResult flood = mapWater(device(), crossPolarised(wetland(3, lakeAt(170))),
                                     crossPolarised(wetland(4, lakeAt(110))), {});
  const Geometry& grid = flood.map.pixels.geometry();
  CHECK(dice(classOf(flood, 1),
             makeMask(grid, [&](const Index& at) { return lakeAt(170)(at) && !lakeAt(110)(at); })) > 0.97);
  CHECK(dice(classOf(flood, 2),
             makeMask(grid, [&](const Index& at) { return lakeAt(170)(at) && lakeAt(110)(at); })) > 0.97);
  CHECK(dice(classOf(flood, 3),
             makeMask(grid, [&](const Index& at) { return !lakeAt(170)(at) && lakeAt(110)(at); })) > 0.97);
}

TEST_CASE("A scene without data is refused, and a run can be cancelled", "[long]") {
  const DateBands blank =
      crossPolarised(makeImage(sceneGrid(40, 30), PixelType::Float32, [](const Index&) { return NAN; }));
  CHECK_THROWS_WITH(mapWater(device(), blank, {}, {}), mentions("no data"));
  CHECK_THROWS_WITH(mapWater(device(), blank, {}, Parameters().set(water_setting::kThreshold, -20)),
                    mentions("no data"));
  CHECK_THROWS_AS(mapWater(device(), crossPolarised(wetland(1)), {}, Parameters().set(kSceneTile, 64),
                           Progress([](double done) { return done < 0.2; })),
                  Cancelled);
}

}  // namespace isofront::test
