#include "core/compute/components.h"

#include <algorithm>

#include "tests/support/catch.h"
#include "tests/support/fixtures.h"

namespace isofront::test {
namespace {

std::vector<std::uint32_t> floodLabels(const Mask& mask, Connectivity connectivity) {
  const Geometry& geometry = mask.geometry();
  std::vector<std::uint32_t> labels(geometry.voxelCount());
  std::uint32_t count = 0;
  std::vector<Index> pending;
  const auto reach = [&](const Index& index, std::uint32_t label) {
    if (!geometry.contains(index) || !mask.inside(index) || labels[geometry.offset(index)] != 0) return;
    labels[geometry.offset(index)] = count = label;
    pending.push_back(index);
  };
  forEachVoxel(geometry.region(), [&](const Index& start) {
    for (reach(start, count + 1); !pending.empty();) {
      const Index from = pending.back();
      pending.pop_back();
      forEachVoxel({{-1, -1, -1}, {2, 2, 2}}, [&](const Index& step) {
        if (connectivity == Connectivity::Corners || std::ranges::count(step.values, 0) == 2) {
          reach({from[0] + step[0], from[1] + step[1], from[2] + step[2]}, count);
        }
      });
    }
  });
  return labels;
}

/// Of 0, of 2 on `percent` of the voxels, and rarely of 1.
Mask randomClasses(const Size& size, unsigned percent) {
  std::mt19937 random(percent);
  return Mask::whereNonZero(makeImage(awkwardGeometry(size), PixelType::UInt8, [&](const Index&) {
    return random() % 100 >= percent ? 0 : random() % 40 == 0 ? 1 : 2;
  }));
}

void checkComponents(const Mask& mask, Connectivity connectivity) {
  const auto expected = floodLabels(mask, connectivity);
  const Components found = connectedComponents(device(), upload(device(), mask.image()), connectivity);
  REQUIRE(found.count == *std::ranges::max_element(expected));
  CHECK((found.labels.buffer.read<std::uint32_t>(expected.size()) == expected));

  std::vector<std::int64_t> sizes(found.count);

  for (const std::uint32_t label : expected) {
    if (label != 0) ++sizes[label - 1];
  }
  CHECK((componentSizes(device(), found) == sizes));
}

void checkHysteresis(const Mask& classes) {
  const auto labels = floodLabels(classes, Connectivity::Corners);
  std::vector<std::uint8_t> strong(labels.size() + 1), expected(labels.size());
  for (std::size_t i = 0; i < labels.size(); ++i) strong[labels[i]] |= classes.voxels()[i] == 1;
  for (std::size_t i = 0; i < labels.size(); ++i) expected[i] = strong[labels[i]];
  const DeviceImage image = allocateImage(device(), classes.geometry(), PixelType::UInt8);
  image.buffer.writeBytes(classes.image().bytes());
  resolveHysteresis(device(), image);
  CHECK((image.buffer.read<std::uint8_t>(expected.size()) == expected));
}

void checkRandomMask(const Size& size, unsigned percent) {
  CAPTURE(size, percent);
  const Mask mask = randomClasses(size, percent);
  checkComponents(mask, Connectivity::Faces);
  checkComponents(mask, Connectivity::Corners);
  checkHysteresis(mask);
}

}  // namespace

TEST_CASE("Components and hysteresis match a flood fill on tiny and thin masks", "[small]") {
  for (const Size& size : std::vector<Size>{{67, 5, 3}, {64, 4, 1}, {1, 7, 5}, {1, 1, 1}}) {
    for (const unsigned percent : {0, 30, 100}) checkRandomMask(size, percent);
  }
}

TEST_CASE("Components and hysteresis match a flood fill near percolation") {
  for (const unsigned percent : {10, 31, 41, 59, 90}) {
    checkRandomMask({97, 43, 37}, percent);
    checkRandomMask({512, 301, 1}, percent);
    checkRandomMask({3, 1, 500}, percent);
  }
}

}  // namespace isofront::test
