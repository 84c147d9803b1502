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

WaterDate crossPolarised(const Image& image, SarUnits units = SarUnits::Power) {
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
  WaterDate date = crossPolarised(stripes(2, -16), SarUnits::Decibels);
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
  const WaterDate dry = crossPolarised(speckled(sceneGrid(200, 200), 2, 6, [](const Index&) { return -19; }));
  const auto specks = [&](double smoothness) {
    return mapWater(device(), dry, {}, Parameters().set(water_setting::kSmoothness, smoothness))
        .map.foundCount();
  };
  CHECK(2 * specks(*water_setting::kSmoothness.standard) < specks(0));
}

TEST_CASE("A raw scene gets a threshold from its shores, or a refusal", "[long]") {
  const auto raw = [](const Image& power) {
    return crossPolarised(inUnits(power, SarUnits::Amplitude, 1e6), SarUnits::Amplitude);
  };
  const WaterResult found = mapWater(device(), raw(wetland(2)), {}, {});
  CHECK(found.threshold == Approx(60 - 22).margin(1.5));
  CHECK_THAT(found.warnings.at(0), mentions("not calibrated"));
  const WaterDate dry = raw(wetland(2, [](const Index&) { return false; }));
  CHECK_THROWS_WITH(mapWater(device(), dry, {}, {}), mentions("--threshold"));
  CHECK(mapWater(device(), dry, {}, Parameters().set(water_setting::kThreshold, 38)).map.foundCount() == 0);
  const WaterDate town = raw(speckled(sceneGrid(256, 256), 4.4, 3,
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
  const WaterDate blank =
      crossPolarised(makeImage(sceneGrid(40, 30), PixelType::Float32, [](const Index&) { return NAN; }));
  CHECK_THROWS_WITH(mapWater(device(), blank, {}, {}), mentions("no data"));
  CHECK_THROWS_WITH(mapWater(device(), blank, {}, Parameters().set(water_setting::kThreshold, -20)),
                    mentions("no data"));
  CHECK_THROWS_AS(mapWater(device(), crossPolarised(wetland(1)), {}, Parameters().set(kSceneTile, 64),
                           Progress([](double done) { return done < 0.2; })),
                  Cancelled);
}

}  // namespace isofront::test
