#include <algorithm>

#include "core/compute/components.h"
#include "core/scene/class_map.h"
#include "core/scene/looks.h"
#include "core/scene/sample.h"
#include "tests/sar/speckle.h"
#include "tests/support/catch.h"

namespace isofront::test {

TEST_CASE("The cores of tiles cover a scene once, and samples do not overlap") {
  std::mt19937 random(3);
  const auto upTo = [&](std::int64_t most) { return static_cast<std::int64_t>(1 + random() % most); };
  for (int trial = 0; trial < 60; ++trial) {
    const Geometry grid = sceneGrid(upTo(300), upTo(300));
    std::vector<int> cores(grid.voxelCount()), samples(grid.voxelCount());
    for (const SceneTile& tile : sceneTiles(grid, upTo(9) - 1, trial % 2 * upTo(90), upTo(5000))) {
      REQUIRE(tile.padded.intersection(grid.region()) == tile.padded);
      REQUIRE(tile.padded.intersection(tile.core) == tile.core);
      forEachVoxel(tile.core, [&](const Index& at) { ++cores[grid.offset(at)]; });
    }
    for (const Region& window : sampleWindows(grid, upTo(40), upTo(8))) {
      REQUIRE(window.intersection(grid.region()) == window);
      forEachVoxel(window, [&](const Index& at) { ++samples[grid.offset(at)]; });
    }
    CHECK(std::ranges::count(cores, 1) == grid.voxelCount());
    CHECK(std::ranges::max(samples) == 1);
  }
}

TEST_CASE("A window beyond a scene, and infinities, are no data; zero is data") {
  const Image image = makeImage(sceneGrid(3, 2), PixelType::Float32, [](const Index& at) {
    return at[0] == 2 ? INFINITY : 3.0F * static_cast<float>(at[0]);
  });
  const Image power = sceneOf(image, SarUnits::Amplitude)->power({{-1, 1, 0}, {3, 3, 1}});
  CHECK(power.at({1, 0, 0}) == 0);
  CHECK(power.at({2, 0, 0}) == 9);
  CHECK(std::ranges::count_if(power.voxels<float>(), [](float value) { return std::isnan(value); }) == 6);
}

TEST_CASE("A crop keeps its place, by a transform or by control points") {
  const Region window{{10, 20, 0}, {50, 60, 1}};
  CHECK(Georeference{.transform = {{100, 2, 0.5, 900, 0.25, -3}}}.cropped(window, 2).transform ==
        std::array<double, 6>{130, 4, 1, 842.5, 0.5, -6});
  CHECK(Georeference{.points = {{14, 26, 7, 8, 9}}}.cropped(window, 2).points ==
        std::vector<ControlPoint>{{2, 3, 7, 8, 9}});
}

TEST_CASE("Looks are estimated within a tenth, edges notwithstanding") {
  for (const double looks : {1.0, 4.4, 10.0, 50.0}) {
    const Image power = speckled(sceneGrid(500, 400), looks, 9,
                                 [](const Index& at) { return (at[0] / 90 + at[1] / 70) % 3 * 6 - 20; });
    CHECK(estimateLooks(*sceneOf(power, SarUnits::Power)) == Approx(looks).epsilon(0.1));
  }
}

TEST_CASE("Units are guessed from the values, and raw numbers are not calibrated") {
  const Image power = speckled(sceneGrid(90, 70), 4, 1, [](const Index&) { return -12; });
  const auto guess = [](const Image& image) {
    const SceneInfo info = sceneWithUnits(image, {})->info();
    return std::pair(info.units, info.calibrated);
  };
  CHECK(guess(power) == std::pair(SarUnits::Power, true));
  CHECK(guess(inUnits(power, SarUnits::Decibels)) == std::pair(SarUnits::Decibels, true));
  CHECK(guess(inUnits(power, SarUnits::Amplitude, 3e5)) == std::pair(SarUnits::Amplitude, false));
  CHECK(guess(inUnits(power, SarUnits::Power, 3e5)) == std::pair(SarUnits::Power, false));
}

TEST_CASE("Finishing drops just the patches that are too small, class by class", "[long]") {
  std::mt19937 random(11);
  for (const double smallest : {2.0, 7.0, 40.0}) {
    const Geometry grid = sceneGrid(83, 61);
    const Image before = makeImage(grid, PixelType::UInt8,
                                   [&](const Index& at) { return at[1] % 20 == 7 ? 0 : random() % 3; });
    const Mask out = makeMask(grid, [](const Index& at) { return at[0] == 40; });
    ClassMap map(grid, {{"a"}, {"b"}});
    map.pixels = before.clone();
    finishMap(map, {out, smallest});
    CHECK(map.counts()[ClassMap::kNoData] == 61);
    for (const int value : {1, 2}) {
      const Mask ofClass =
          makeMask(grid, [&](const Index& at) { return before.at(at) == value && !out.inside(at); });
      const Components patches =
          connectedComponents(device(), upload(device(), ofClass.image()), Connectivity::Corners);
      const auto sizes = componentSizes(device(), patches);
      const Image labels = download(patches.labels);
      forEachVoxel(grid.region(), [&](const Index& at) {
        const bool kept =
            labels.at(at) > 0 && static_cast<double>(sizes[std::lround(labels.at(at)) - 1]) >= smallest;
        REQUIRE((map.pixels.at(at) == value) == kept);
      });
    }
  }
}

}  // namespace isofront::test
