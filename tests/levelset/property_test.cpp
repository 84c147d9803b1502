// What holds for any image.

#include "tests/levelset/dense_reference.h"
#include "tests/levelset/phantoms.h"
#include "tests/support/catch.h"

namespace isofront::test {
namespace {

bool sameBits(const Image& first, const Image& second) {
  return std::ranges::equal(first.bytes(), second.bytes());
}

Setup middleSeed(const Geometry& geometry) {
  return {{{middleOf(geometry), 4.0}}};
}

}  // namespace

TEST_CASE("The sparse solver agrees with the dense reference") {
  for (const Geometry& geometry :
       {awkwardGeometry({71, 53, 1}), awkwardGeometry({45, 33, 21}), Geometry{.size = {35, 33, 31}}}) {
    const Image speed = lumpySpeed(geometry, 3);
    const std::vector<Seed> seeds = {{middleOf(geometry), 6.0}, {{3, 4, 0}, 5.0}};
    CHECK(dice(solve(speed, {seeds}, speedParameters(0.3, 14)), solveDensely(speed, seeds, 0.3, 14)) >= 0.98);
  }
}

TEST_CASE("Swapping and mirroring the axes does the same to the mask") {
  const Geometry geometry = awkwardGeometry();
  const Image speed = lumpySpeed(geometry, 4);
  const Mask straight = solve(speed, middleSeed(geometry), speedParameters(0.2, 15));
  std::array<int, 3> order{0, 1, 2};
  while (std::next_permutation(order.begin(), order.end())) {
    Geometry turned;
    for (int axis = 0; axis < 3; ++axis) {
      turned.size[axis] = geometry.size[order[axis]];
      turned.spacing[axis] = geometry.spacing[order[axis]];
    }
    const auto source = [&](const Index& index) {
      Index original;
      for (int axis = 0; axis < 3; ++axis)
        original[order[axis]] = axis == order[0] ? turned.size[axis] - 1 - index[axis] : index[axis];
      return original;
    };
    const Image turnedSpeed =
        makeImage(turned, PixelType::Float32, [&](const Index& index) { return speed.at(source(index)); });
    const Mask expected =
        makeMask(turned, [&](const Index& index) { return straight.inside(source(index)); });
    CHECK(dice(solve(turnedSpeed, middleSeed(turned), speedParameters(0.2, 15)), expected) >= 0.999);
  }
}

TEST_CASE("A run gives the same bits however it is divided, and whether or not tiles sleep") {
  const Geometry geometry = awkwardGeometry({37, 29, GENERATE(1, 23)});
  Solver solver(device(), lumpySpeed(geometry, 5));
  const Parameters parameters = speedParameters(0.2, 30).set(setting::kFixedStep, 0.25);
  solver.start(middleSeed(geometry), parameters);
  solver.run();
  const Image whole = solver.phi();

  const bool wakeAll = GENERATE(false, true);
  std::mt19937 random(6);
  solver.start(middleSeed(geometry), parameters);
  while (solver.advance(1 + static_cast<std::int64_t>(random() % 9)).state == RunState::Running) {
    REQUIRE(solver.brokenInvariants() == std::vector<std::string>());
    REQUIRE(solver.snapshot().insideCount() == solver.status().voxels);
    if (wakeAll) solver.setParameters(parameters);
  }
  CHECK(sameBits(whole, solver.phi()));
  CHECK(solver.status().time == 30);
}

TEST_CASE("Both shapes of the kernels give the same mask") {
  const Geometry geometry = awkwardGeometry({37, 29, GENERATE(1, 23)});
  const Image speed = lumpySpeed(geometry, 7);
  DeviceOptions options = deviceOptions();
  options.shape = device().shape() == KernelShape::Cpu ? KernelShape::Gpu : KernelShape::Cpu;
  Device other(options);
  Solver solver(other, speed);
  solver.start(middleSeed(geometry), speedParameters(0.2, 25));
  CHECK(dice(finish(solver), solve(speed, middleSeed(geometry), speedParameters(0.2, 25))) >= 0.999);
}

TEST_CASE("A settled mask is that of a run three times as long") {
  const Geometry geometry = awkwardGeometry();
  const Image image = paint(ballMask(geometry, middleOf(geometry), 13), 0.4, -0.2, 0.35);
  Solver solver(device(), image);
  solver.start(middleSeed(geometry), speedParameters(0.15));
  const Mask settled = finish(solver);
  CHECK(solver.status().state == RunState::Settled);
  CHECK(radiusOfVolume(settled) > 12);
  CHECK(dice(settled, solve(image, middleSeed(geometry), speedParameters(0.15, 3 * solver.status().time))) >=
        0.98);
}

TEST_CASE("Fronts merge and split") {
  const Geometry geometry = awkwardGeometry({51, 21, GENERATE(1, 13)});
  const Index middle = middleOf(geometry);
  const std::vector<Seed> seeds = {{{10, middle[1], middle[2]}, 5.0}, {{40, middle[1], middle[2]}, 5.0}};
  const Mask merged = solve(constantImage(geometry, 1), {seeds}, speedParameters(0.2, 10));
  CHECK(merged.inside(middle));

  const Image waist = makeImage(geometry, PixelType::Float32,
                                [&](const Index& at) { return std::abs(at[0] - middle[0]) < 3 ? -1 : 0; });
  const Mask parts = solve(waist, {.start = merged}, speedParameters(0, 30));
  CHECK_FALSE(parts.inside(middle));
  CHECK(parts.inside(seeds[0].centre));
  CHECK(parts.inside(seeds[1].centre));
}

TEST_CASE("A front fills images of any size and pixel type to their borders") {
  std::mt19937 random(8);
  std::vector<Size> sizes = {{1, 1, 1}, {1, 9, 1}, {9, 1, 1},  {1, 1, 9},
                             {1, 7, 5}, {8, 8, 1}, {16, 4, 4}, {17, 5, 5}};
  for (int i = 0; i < 8; ++i)
    sizes.push_back(
        {1 + static_cast<std::int64_t>(random() % 20), 1 + static_cast<std::int64_t>(random() % 12), 2 + i});
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const Geometry geometry = awkwardGeometry(sizes[i]);
    const Image image = makeImage(geometry, static_cast<PixelType>(i % 8), [](const Index&) { return 100; });
    const Mask mask =
        solve(image, {{{{0, 0, 0}}}}, Parameters().set(setting::kLower, 90).set(setting::kUpper, 110));
    CHECK(mask.insideCount() == geometry.voxelCount());
  }
}

TEST_CASE("A device with little memory gives the same result, or a clear error") {
  const Geometry geometry = awkwardGeometry({70, 60, 50});
  const Image speed = lumpySpeed(geometry, 9);
  const Mask roomy = solve(speed, middleSeed(geometry), speedParameters(0.2, 8));

  // The image takes two buffers, and the pool has to grow.
  DeviceOptions options = deviceOptions();
  options.largestBufferBytes = 500'000;
  options.memoryBytes = 3'500'000;
  Device tight(options);
  Solver solver(tight, speed);
  solver.start(middleSeed(geometry), speedParameters(0.2, 8));
  CHECK(dice(finish(solver), roomy) == 1);

  solver.setParameters(speedParameters(0.2, 60));
  CHECK_THROWS_WITH(solver.run(), mentions("too little memory") && mentions("Crop the image"));
}

TEST_CASE("Slots that have no room to keep their coefficients give the same result") {
  const Geometry geometry = awkwardGeometry({40, 36, GENERATE(1, 32)});
  const Image image = paint(ballMask(geometry, middleOf(geometry), 15), 1, -1, 0.3);
  const Parameters parameters =
      speedParameters(0.2, 20).set(setting::kModel, GENERATE("threshold", "region"));
  // These stripes pass through every tile.
  const Setup setup{.start = makeMask(geometry, [](const Index& at) { return at[0] % 8 < 4; })};
  Solver roomy(device(), image);
  roomy.start(setup, parameters);
  roomy.run();

  // φ of every tile just fits in a buffer, but the coefficients, which have a halo, do not.
  DeviceOptions options = deviceOptions();
  options.largestBufferBytes = 4 * (geometry.is2d() ? 48 * 48 + 512 : geometry.voxelCount() + 256);
  Device tight(options);
  Solver solver(tight, image);
  solver.start(setup, parameters);
  solver.run();
  CHECK(sameBits(roomy.phi(), solver.phi()));
}

TEST_CASE("Every kernel runs on a tiny image", "[small]") {
  const Geometry geometry = awkwardGeometry({11, 9, GENERATE(1, 5)});
  const Mask ball = ballMask(geometry, middleOf(geometry), 4);
  Solver solver(device(), paint(ball, 1, -1));
  solver.start({.seeds = {{middleOf(geometry), 1.2}}, .outside = {{{0, 0, 0}}}},
               speedParameters(0.1, 9).set(setting::kCompete, GENERATE(0, 1)));
  CHECK(dice(finish(solver), ball) > 0.95);
}

}  // namespace isofront::test
