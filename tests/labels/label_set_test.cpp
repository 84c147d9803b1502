#include <algorithm>
#include <cmath>

#include "core/image/placement.h"
#include "tests/labels/examples.h"
#include "tests/support/catch.h"

namespace isofront::test {
namespace {

SparseMask voxelsWhere(const Geometry& grid, const std::function<bool(const Index&)>& inside) {
  return SparseMask(makeMask(grid, inside));
}

TEST_CASE("Sparse masks agree with plain ones") {
  std::mt19937 random(GENERATE(range(0U, 8U)));
  const Geometry grid = randomGrid(random, 70);
  const Region box{{1, 0, 1}, {grid.size[0] - 1, grid.size[1] / 2, grid.size[2]}};
  const Mask a = makeMask(grid, [&](const Index& at) { return box.contains(at) && random() % 40 != 0; });
  const Mask b = makeMask(grid, [&](const Index&) { return random() % 3 == 0; });
  const SparseMask first(a);
  const SparseMask second(b);
  CHECK(first.insideCount() == a.insideCount());
  CHECK(dice(first.toMask(), a) == 1);
  CHECK(voxelsWhere(grid, [&](const Index& at) { return second.inside(at); }) == second);
  CHECK(dice(first.united(second).toMask(),
             makeMask(grid, [&](const Index& at) { return a.inside(at) || b.inside(at); })) == 1);
  CHECK(dice(first.subtracted(second).toMask(),
             makeMask(grid, [&](const Index& at) { return a.inside(at) && !b.inside(at); })) == 1);
  CHECK(dice(first.intersected(second).toMask(),
             makeMask(grid, [&](const Index& at) { return a.inside(at) && b.inside(at); })) == 1);
  CHECK(dice(second.toMask(box), Mask::whereNonZero(b.image().cropped(box))) == 1);
  CHECK(boxVoxels(grid, box).bounds() == box);
}

TEST_CASE("A stroke costs and reports only the blocks that it changes") {
  const Geometry grid = awkwardGeometry({512, 512, 400});
  const SparseMask organ = boxVoxels(grid, {{100, 100, 100}, {260, 260, 200}});
  const SparseMask after = organ.subtracted(boxVoxels(grid, {{130, 130, 130}, {140, 140, 140}}));
  CHECK(after.changedRegions(organ) == std::vector<Region>{{{128, 128, 128}, {160, 160, 160}}});
  CHECK(after.bytesBeyond(organ) < 10'000);
  CHECK(organ.bytesBeyond({}) < organ.insideCount() / 4);
  CHECK(organ.united(after).bytesBeyond(organ) == 0);
}

TEST_CASE("Painting follows its rule and the locks, and leaves copies alone") {
  const Geometry grid = awkwardGeometry({9, 1, 1});
  const auto span = [&](std::int64_t from, std::int64_t to) {
    return boxVoxels(grid, {{from, 0, 0}, {to, 1, 1}});
  };
  LabelSet start(grid);
  start.put({{.value = 1}, span(0, 2)});
  start.put({{.value = 2, .locked = true}, span(2, 5)});
  start.setStyle({.value = start.unusedValue()});
  const auto counts = [](const LabelSet& set) {
    return std::vector{set.at(1).voxels.insideCount(), set.at(2).voxels.insideCount(),
                       set.at(3).voxels.insideCount()};
  };
  const auto painted = [&](std::int32_t value, const PaintRule& rule) {
    LabelSet copy = start;
    copy.paint(value, span(1, 9), rule);
    return counts(copy);
  };
  using Counts = std::vector<std::int64_t>;
  CHECK(painted(3, {}) == Counts{1, 3, 5});
  CHECK(painted(3, {PaintRule::Kind::OverOne, 1}) == Counts{1, 3, 1});
  CHECK(painted(3, {PaintRule::Kind::OverOne, 0}) == Counts{2, 3, 4});
  CHECK(painted(3, {PaintRule::Kind::Overlap}) == Counts{2, 3, 8});
  CHECK(painted(2, {}) == Counts{2, 3, 0});
  start.erase(0, span(0, 9));
  CHECK(counts(start) == Counts{0, 3, 0});
}

TEST_CASE("Flattening lets the smaller label win, and says who lost") {
  const Geometry grid = awkwardGeometry();
  LabelSet labels(grid);
  labels.put({{1, "lesion"}, boxVoxels(grid, {{1, 1, 1}, {3, 3, 3}})});
  labels.put({{900, "liver"}, boxVoxels(grid, {{}, {5, 5, 5}})});
  Warnings warnings;
  const Image map = labels.toLabelMap(warnings);
  CHECK(map.at({2, 2, 2}) == 1);
  CHECK(map.at({4, 4, 4}) == 900);
  CHECK_THAT(warnings.at(0), mentions("'liver' lost 8 of 125"));
}

TEST_CASE("Placed voxels are those whose centres lie in the source's") {
  std::mt19937 random(GENERATE(range(0U, 10U)));
  const Geometry source = randomGrid(random, 40);
  const SparseMask voxels = randomVoxels(random, source, 50);
  Geometry turned = randomGrid(random, 40);
  turned.origin = source.toPoint({1.3, 0.8, 1.1});
  Geometry flipped = source;
  flipped.origin = source.toPoint(toContinuous({source.size[0], -2, 1}));
  for (int row = 0; row < 3; ++row) flipped.direction[3 * row] *= -1;
  for (const Geometry& grid : {turned, flipped}) {
    const SparseMask placed = placeVoxels(voxels, grid);
    int wrong = 0;
    forEachVoxel(grid.region(), [&](const Index& at) {
      const ContinuousIndex there = source.toIndex(grid.toPoint(toContinuous(at)));
      const auto nearFace = [](double position) { return std::abs(std::remainder(position, 1.0)) > 0.499; };
      if (std::ranges::none_of(there.values, nearFace))
        wrong += placed.inside(at) != voxels.inside(nearestVoxel(there));
    });
    CHECK(wrong == 0);
  }
}

TEST_CASE("A placed image follows a ramp in space, and is NaN beyond its source") {
  const Geometry source = awkwardGeometry();
  const auto ramp = [](const Point& p) { return 2 * p[0] - p[1] + 0.5 * p[2]; };
  const Image image = makeImage(source, PixelType::Float32,
                                [&](const Index& at) { return ramp(source.toPoint(toContinuous(at))); });
  const Geometry grid{
      .size = {200, 4, 4}, .spacing = {0.9, 1.1, 0.6}, .origin = source.toPoint({17.2, 14.4, 11.7})};
  const Image placed = placeImage(image, grid);
  CHECK(placed.at({3, 2, 1}) == Approx(ramp(grid.toPoint({3, 2, 1}))).margin(1e-3));
  CHECK(std::isnan(placed.at({199, 0, 0})));
}

TEST_CASE("Placing labels says what is cut off, and refuses labels that lie elsewhere") {
  const Geometry grid = awkwardGeometry();
  LabelSet labels(grid);
  labels.put({{}, boxVoxels(grid, {{}, {4, 4, 4}})});
  Warnings warnings;
  CHECK(placeLabels(labels, grid.cropped({{1, 0, 0}, {9, 9, 9}}), warnings).at(1).voxels.insideCount() == 48);
  CHECK(warnings == Warnings{"16 of 64 labelled voxels lie outside the image and were left out."});
  CHECK_THROWS_WITH(placeLabels(labels, grid.cropped({{5, 0, 0}, {9, 9, 9}}), warnings),
                    mentions("wholly outside"));
  CHECK_THROWS_WITH(placeLabels(labels, {.size = {9, 9, 9}, .orientationKnown = false}, warnings),
                    mentions("does not say where"));
}

}  // namespace
}  // namespace isofront::test
