#include "core/levelset/solver.h"
#include "tests/sar/speckle.h"
#include "tests/support/catch.h"

namespace isofront::test {
namespace {

Mask grownOnSpeckle(const Image& image, SarUnits units, const Index& seed) {
  Solver solver(device(), image);
  solver.start({.seeds = {{seed}}}, Parameters().set(kSarUnits, unitsName(units)));
  CHECK(solver.run().state == RunState::Settled);
  CHECK(solver.parameters().choice(setting::kModel) == "speckle");
  return solver.mask();
}

}  // namespace

TEST_CASE("On a radar image, auto is the speckle model, which finds dark and bright discs") {
  const Geometry grid = sceneGrid(171, 143);
  const Mask disc = makeMask(grid, [](const Index& at) { return inDisc(at, 80, 70, 40); });
  for (const auto& [looks, contrast] : {std::pair(1.0, -10.0), {1.0, 6.0}, {4.4, -5.0}, {4.4, 20.0}}) {
    CAPTURE(looks, contrast);
    const Image power = speckled(
        grid, looks, 4, [&, step = contrast](const Index& at) { return disc.inside(at) ? step - 15 : -15; });
    CHECK(dice(grownOnSpeckle(power, SarUnits::Power, {70, 60, 0}), disc) > 0.95);
  }
}

TEST_CASE("The speckle model gives one result in all units, fills most of a scene, and stops at gaps",
          "[long]") {
  const Geometry grid = sceneGrid(171, 143);
  const Mask sea = makeMask(grid, [](const Index& at) { return !inDisc(at, 40, 40, 20) && at[0] < 150; });
  const Image power = speckled(grid, 4, 8, [](const Index& at) {
    return at[0] == 150 ? NAN : inDisc(at, 40, 40, 20) ? -12 : -24;
  });
  const Mask found = grownOnSpeckle(power, SarUnits::Power, {100, 100, 0});
  CHECK(dice(found, sea) > 0.99);
  for (const SarUnits units : {SarUnits::Amplitude, SarUnits::Decibels})
    CHECK(dice(grownOnSpeckle(inUnits(power, units), units, {100, 100, 0}), found) > 0.999);
}

}  // namespace isofront::test
