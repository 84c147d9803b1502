#include "core/shapes/centreline/centreline.h"

#include <numbers>

#include "core/image/vector.h"
#include "core/io/medical/read.h"
#include "core/shapes/centreline/thinning.h"
#include "tests/support/catch.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"

namespace isofront::test {
namespace {

Mask skeletonOf(const Mask& mask) {
  return Mask::whereNonZero(download(thin(device(), upload(device(), mask.image()))));
}

/// Components, background components and the Euler number, by flooding and counting.
std::array<int, 3> topologyOf(const Mask& mask) {
  const Size& size = mask.geometry().size;
  const Mask padded = SparseMask(mask).toMask({{-2, -2, -2}, {size[0] + 2, size[1] + 2, size[2] + 2}});
  const std::int64_t width = size[0] + 4, slice = width * (size[1] + 4);
  const auto voxels = padded.voxels();
  std::vector<std::int64_t> faces{1, -1, width, -width, slice, -slice}, corners;
  forEachVoxel({{-1, -1, -1}, {2, 2, 2}},
               [&](const Index& step) { corners.push_back(padded.geometry().offset(step)); });
  std::array<int, 3> result{};
  std::vector<char> seen(voxels.size());
  for (std::int64_t first = 0; first < std::ssize(voxels); ++first) {
    if (seen[first]) continue;
    ++result[voxels[first] ? 0 : 1];
    for (std::vector stack{first}; !stack.empty();) {
      const std::int64_t at = stack.back();
      stack.pop_back();
      for (const std::int64_t step : voxels[first] ? corners : faces) {
        const std::int64_t next = at + step;
        if (next < 0 || next >= std::ssize(voxels) || seen[next] || voxels[next] != voxels[first]) continue;
        seen[next] = 1;
        stack.push_back(next);
      }
    }
  }
  // A cell of the cubical complex exists where any voxel round it does.
  for (std::int64_t at = 0; at + slice + width + 1 < std::ssize(voxels); ++at) {
    int block = 0;
    for (int n = 0; n < 8; ++n) block |= voxels[at + n % 2 + n / 2 % 2 * width + n / 4 * slice] << n;
    for (const int cell : {0x01, 0x03, 0x05, 0x11, 0x0f, 0x33, 0x55, 0xff})
      result[2] += (block & cell) == 0 ? 0 : cell == 0xff || std::popcount<unsigned>(cell) == 2 ? 1 : -1;
  }
  return result;
}

/// Specks, or balls with specks flipped. Some rows are longer than a word.
Mask randomVolume(unsigned seed) {
  std::mt19937 random(seed);
  const auto below = [&](std::int64_t end) { return static_cast<std::int64_t>(random() % end); };
  const Geometry grid{.size = seed % 8 == 0 ? Size{60 + below(10), 6, 5}
                                            : Size{3 + below(18), 3 + below(16), 1 + below(14)}};
  std::vector<ContinuousIndex> balls(seed % 2 == 0 ? 0 : 6);
  for (ContinuousIndex& ball : balls)
    ball = toContinuous({below(grid.size[0]), below(grid.size[1]), below(grid.size[2])});
  const std::int64_t flips = balls.empty() ? 20 + below(75) : below(6);
  return makeMask(grid, [&](const Index& at) {
    const auto holds = [&](const ContinuousIndex& ball) {
      return distance(grid, ball, toContinuous(at)) < 4.3;
    };
    return std::ranges::any_of(balls, holds) != (below(100) < flips);
  });
}

void checkThinning(unsigned seed) {
  CAPTURE(seed);
  const Mask mask = randomVolume(seed), skeleton = skeletonOf(mask);
  REQUIRE(topologyOf(skeleton) == topologyOf(mask));
  REQUIRE(SparseMask(skeleton).subtracted(SparseMask(mask)).insideCount() == 0);
  REQUIRE(SparseMask(skeletonOf(skeleton)) == SparseMask(skeleton));
}

/// `inside` takes lengths from the grid's centre.
SparseMask solid(const Vector& extent, const Vector& spacing,
                 const std::function<bool(const Vector&)>& inside) {
  Geometry grid = awkwardGeometry(nearestVoxel({(extent / spacing).values()}).values);
  grid.spacing = spacing.values();
  return SparseMask(makeMask(grid, [&](const Index& at) {
    return inside(Vector::of(toContinuous(at).values) * spacing - extent * 0.5);
  }));
}

bool inCapsule(const Vector& point, const Vector& from, const Vector& to, double radius) {
  const Vector axis = to - from;
  return (point - from - axis * std::clamp((point - from).dot(axis) / axis.dot(axis), 0.0, 1.0)).length() <=
         radius;
}

}  // namespace

TEST_CASE("Thinning keeps components, cavities and the Euler number") {
  for (unsigned seed = 0; seed < 200; ++seed) checkThinning(seed);
}

TEST_CASE("A small volume and a short tube are thinned", "[small]") {
  checkThinning(8);
  const auto tube = [](const Vector& at) { return std::abs(at.x) < 6.5 && std::hypot(at.y, at.z) < 2.1; };
  CHECK(findCentrelines(device(), solid({16, 6, 6}, {1, 1, 1}, tube)).length() == Approx(13).margin(1));
}

TEST_CASE("Thinning leaves no voxel that could go") {
  for (const unsigned seed : {1, 3, 6}) {
    Mask skeleton = skeletonOf(randomVolume(seed)).clone();
    forEachVoxel(skeleton.geometry().region(), [&](const Index& at) {
      if (!skeleton.inside(at)) return;
      Mask near =
          SparseMask(skeleton).toMask({{at[0] - 1, at[1] - 1, at[2] - 1}, {at[0] + 2, at[1] + 2, at[2] + 2}});
      const auto before = topologyOf(near);
      near.voxels()[13] = 0;
      REQUIRE((near.insideCount() < 2 || topologyOf(near) != before));
    });
  }
}

TEST_CASE("Bars of even width survive as one line") {
  for (const int axis : {0, 1, 2}) {
    for (const int width : {2, 4}) {
      Region bar{{2, 3, 2}, {2 + width, 3 + width, 2 + width}};
      bar.end[axis] = 32;
      const SparseMask skeleton(
          skeletonOf(makeMask({.size = {34, 34, 34}}, [&](const Index& at) { return bar.contains(at); })));
      CHECK(skeleton.bounds().size()[axis] >= 28 - width);
      CHECK(skeleton.insideCount() <= 32);
    }
  }
}

TEST_CASE("A tube's length is within 3% and its radius within half a voxel") {
  const Vector spacing = GENERATE(Vector{1, 1, 1}, Vector{0.8, 1.1, 1.7}, Vector{0.7, 0.7, 2});
  const Vector axis = GENERATE(Vector{1, 0, 0}, Vector{0, 0, 1}, Vector{1, 1, 0}, Vector{3, 2, -4}).unit();
  const double radius = GENERATE(3.3, 6.0);
  const bool capped = GENERATE(false, true);
  constexpr double kLength = 80;
  CAPTURE(spacing.values(), axis.values(), radius, capped);
  const Vector extent =
      Vector{std::abs(axis.x), std::abs(axis.y), std::abs(axis.z)} * kLength + Vector{16.6, 17, 18};
  const Centrelines found =
      findCentrelines(device(), solid(extent, spacing, [&](const Vector& at) {
                        return inCapsule(at, axis * (-kLength / 2), axis * (kLength / 2), radius) &&
                               (capped || std::abs(at.dot(axis)) <= kLength / 2);
                      }));
  REQUIRE(found.branches.size() == 1);
  CHECK(found.length() == Approx(kLength).epsilon(0.03));
  CHECK(found.branches[0].meanRadius == Approx(radius).margin(spacing.x / 2));
  CHECK(found.branches[0].tortuosity.value_or(0) == Approx(1).margin(0.01));
}

TEST_CASE("The steps of thick slices do not shorten a tube that is cut flat") {
  std::mt19937 random(1);
  const auto part = [&] { return static_cast<double>(random() % 200) - 99.5; };
  for (int tube = 0; tube < 8; ++tube) {
    const Vector axis = Vector{part(), part(), part()}.unit();
    const double radius = 3 + 0.4 * tube;
    CAPTURE(axis.values(), radius);
    const Vector extent =
        Vector{std::abs(axis.x), std::abs(axis.y), std::abs(axis.z)} * 80 + Vector{16, 16, 18};
    const SparseMask mask = solid(extent, {0.7, 0.7, 2.5}, [&](const Vector& at) {
      return std::abs(at.dot(axis)) <= 40 && at.cross(axis).length() <= radius;
    });
    CHECK(findCentrelines(device(), mask).length() == Approx(80).epsilon(0.03));
  }
}

TEST_CASE("Cavities do not change a tube's centreline") {
  const unsigned oneIn = GENERATE(30, 100, 1000);
  std::mt19937 random(oneIn);
  const Centrelines found = findCentrelines(
      device(), solid({70, 20, 20}, {1, 1, 1}, [&](const Vector& at) {
        const double off = std::hypot(at.y, at.z);
        return std::abs(at.x) < 30.5 && off < 7 && (std::abs(at.x) > 28 || off > 5 || random() % oneIn != 0);
      }));
  REQUIRE(found.branches.size() == 1);
  CHECK(found.length() == Approx(61).epsilon(0.01));
  CHECK(found.branches[0].leastRadius == Approx(7).margin(0.5));
}

TEST_CASE("A torus gives a loop, in 3D and in 2D, where it lies") {
  const double depth = GENERATE(1.7, 14.0);
  const SparseMask torus = solid({56, 56, depth}, {0.8, 1.1, 1.7}, [](const Vector& at) {
    return std::hypot(std::hypot(at.x, at.y) - 20, at.z) < 4;
  });
  const Centrelines found = findCentrelines(device(), torus);
  REQUIRE(found.branches.size() == 1);
  CHECK(found.ends == 0);
  CHECK_FALSE(found.branches[0].tortuosity);
  CHECK(found.length() == Approx(40 * std::numbers::pi).epsilon(0.03));
  for (const Point& point : found.branches[0].line.points)
    REQUIRE(torus.inside(nearestVoxel(torus.geometry().toIndex(point))));
}

TEST_CASE("A fork has three branches, and a bump is pruned") {
  const SparseMask fork = solid({70, 90, 24}, {1, 1, 1}, [](const Vector& at) {
    return inCapsule(at, {}, {0, -38, 0}, 5) || inCapsule(at, {}, {25, 30, 0}, 3) ||
           inCapsule(at, {}, {-25, 25, 4}, 3) || inCapsule(at, {0, -20, 0}, {7, -20, 0}, 1.2);
  });
  const Centrelines found = findCentrelines(device(), fork);
  CHECK(found.branches.size() == 3);
  CHECK(found.junctions == 1);
  CHECK(found.ends == 3);
  CHECK(findCentrelines(device(), fork, Parameters().set(centreline_setting::kPrune, 0)).ends > 3);
}

TEST_CASE("A mask without a centreline is refused") {
  const Geometry grid = awkwardGeometry();
  CHECK_THROWS_WITH(findCentrelines(device(), SparseMask(grid)), mentions("mask is empty"));
  const SparseMask dot(makeMask(grid, [](const Index& at) { return at == Index{4, 5, 6}; }));
  CHECK_THROWS_WITH(findCentrelines(device(), dot), mentions("single points"));
  for (const double hollow : {0.0, 9.0}) {
    const SparseMask ball = solid({32, 32, 32}, {1, 1, 1}, [&](const Vector& at) {
      const double radius = (at - Vector{0.2, 0.5, 0.4}).length();
      return radius >= hollow && radius < 13;
    });
    CHECK_THROWS_WITH(findCentrelines(device(), ball), mentions("not tubular"));
  }
}

TEST_CASE("The aorta shows its bifurcation", "[data]") {
  const SparseMask aorta(Mask::whereNonZero(readImage(dataFolder() / "medical/vmtk_aorta/labels.mha").image));
  const Centrelines found = findCentrelines(device(), aorta);
  REQUIRE(found.branches.size() == 3);
  CHECK(found.junctions == 1);
  const Branch trunk = std::ranges::max(found.branches, {}, &Branch::meanRadius);
  for (const Branch& branch : found.branches) {
    CHECK(branch.length > 20);
    if (branch.nodes != trunk.nodes) CHECK(branch.meanRadius < 0.8 * trunk.meanRadius);
  }
}

}  // namespace isofront::test
