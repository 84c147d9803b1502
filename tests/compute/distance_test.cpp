#include "core/compute/distance.h"

#include <cmath>

#include "tests/support/catch.h"
#include "tests/support/fixtures.h"

namespace isofront::test {
namespace {

/// One voxel in `rarity` is a target; none if that is 0.
void checkDistances(Device& on, const Size& size, unsigned rarity, DistanceTo target) {
  CAPTURE(size, rarity);
  const Geometry geometry = awkwardGeometry(size);
  std::mt19937 random(rarity);
  std::vector<ContinuousIndex> targets;
  const Mask mask = makeMask(geometry, [&](const Index& index) {
    const bool chosen = rarity != 0 && random() % rarity == 0;
    if (chosen) targets.push_back(toContinuous(index));
    return chosen == (target == DistanceTo::Inside);
  });
  const Image result = download(distanceTransform(on, upload(on, mask.image()), target));
  int wrong = 0;
  forEachVoxel(geometry.region(), [&](const Index& index) {
    double nearest = INFINITY;
    for (const ContinuousIndex& other : targets)
      nearest = std::min(nearest, distance(geometry, toContinuous(index), other));
    wrong += !(result.at(index) == nearest || std::abs(result.at(index) / nearest - 1) < 2e-6);
  });
  CHECK(wrong == 0);
}

}  // namespace

TEST_CASE("Distances are exact on tiny and thin masks", "[small]") {
  for (const Size& size : std::vector<Size>{{35, 6, 4}, {1, 23, 1}, {70, 1, 1}, {1, 1, 9}, {1, 1, 1}}) {
    for (const unsigned rarity : {0, 1, 20}) checkDistances(device(), size, rarity, DistanceTo::Inside);
    checkDistances(device(), size, 9, DistanceTo::Outside);
  }
}

TEST_CASE("Distances are exact on random masks, dense and sparse") {
  checkDistances(device(), {37, 19, 11}, 4, DistanceTo::Outside);
  checkDistances(device(), {97, 41, 29}, 2000, DistanceTo::Inside);
  checkDistances(device(), {128, 3001, 1}, 15000, DistanceTo::Inside);
}

TEST_CASE("Distances are exact when few stacks fit in a buffer") {
  DeviceOptions options = deviceOptions();
  options.largestBufferBytes = 37 * 19 * 11 * 4;
  Device cramped(options);
  checkDistances(cramped, {37, 19, 11}, 50, DistanceTo::Inside);
}

}  // namespace isofront::test
