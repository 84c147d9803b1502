#include "core/document/preparing.h"

#include <cmath>

#include "core/levelset/solver.h"

namespace isofront {
namespace {

/// Segments a small ball. Kernels depend on the type of an image and on its axes, but not on its size.
void rehearse(Device& device, Geometry grid, PixelType type, const Parameters& parameters) {
  constexpr std::int64_t kEdge = 32, kRadius = 8;
  grid.size = {kEdge, kEdge, grid.is2d() ? 1 : kEdge};
  const Index centre{kEdge / 2, kEdge / 2, grid.size[2] / 2};
  Image ball(grid, type);
  visitPixelType(type, [&](auto zero) {
    auto voxel = ball.voxels<decltype(zero)>().begin();
    forEachVoxel(grid.region(), [&](const Index& at) {
      *voxel++ = std::hypot(at[0] - centre[0], at[1] - centre[1], at[2] - centre[2]) < kRadius ? 100 : 10;
    });
  });
  Solver solver(device, ball);
  solver.start({.seeds = {{centre}}}, parameters);
  solver.advance(1);
  std::ignore = solver.snapshot();
}

void rehearseWhenIdle(Session& session, const Geometry& grid, PixelType type) {
  session.compute.whenIdle([=, chosen = session.segmenter.solverParameters()](Device& device) {
    rehearse(device, grid, type, chosen);
    rehearse(device, grid, type, Parameters().set(setting::kLower, 50).set(setting::kUpper, 120));
  });
}

}  // namespace

Connection buildKernelsAhead(Session& session) {
  rehearseWhenIdle(session, {.size = {2, 2, 2}}, PixelType::Int16);
  return session.document.scanChanged.connect([&session] {
    rehearseWhenIdle(session, session.document.geometry(), session.document.image().type());
  });
}

}  // namespace isofront
