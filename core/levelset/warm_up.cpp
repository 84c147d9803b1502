#include "core/levelset/warm_up.h"

#include "core/levelset/solver.h"

namespace isofront {

void warmUpSolver(Device& device, const std::vector<Image>& channels, const Setup& setup,
                  const Parameters& parameters) {
  const Geometry& geometry = channels.front().geometry();
  checkSetup(setup, geometry);
  const Index centre = setup.seeds.empty() ? boundsOf(setup.start).begin : setup.seeds.front().centre;
  const Region patch = widened({centre, {centre[0] + 1, centre[1] + 1, centre[2] + 1}},
                               4 * geometry.finestSpacing(), geometry);
  std::vector<Image> patches;
  patches.reserve(channels.size());
  for (const Image& channel : channels) patches.push_back(channel.cropped(patch));

  Setup small{
      .seeds = {{{centre[0] - patch.begin[0], centre[1] - patch.begin[1], centre[2] - patch.begin[2]}}}};
  if (!setup.map.empty()) small.map = setup.map.cropped(patch);
  if (!setup.start.empty()) {
    small.start = Mask(patches.front().geometry());
    small.start.voxels().front() = 1;
  }
  try {
    Solver solver(device, patches);
    solver.start(small, parameters);
    solver.advance(1);
  } catch (const UsageError&) {
    return;
  }
}

}  // namespace isofront
