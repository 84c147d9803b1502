#include "core/shapes/centreline/centreline.h"

#include <algorithm>
#include <map>

#include "core/compute/distance.h"
#include "core/compute/scan.h"
#include "core/edit/morphology.h"
#include "core/image/regions.h"
#include "core/shapes/centreline/refine.h"
#include "core/shapes/centreline/thinning.h"
#include "core/shapes/launch.h"

namespace isofront {
namespace {

/// The mask's bounds with a rim of background, beyond the grid if need be.
Mask withRim(const SparseMask& mask) {
  const bool flat = mask.geometry().is2d();
  const Mask part = mask.toMask(grown(mask.bounds(), {1, 1, flat ? 0 : 1}));
  Geometry grid = part.geometry();
  if (flat) grid.spacing[2] = grid.finestSpacing();  // A slice's thickness is no size of its pixels.
  return Mask::whereNonZero(part.image().withGeometry(grid));
}

struct Skeleton {
  Skeleton(Device& device, const SparseMask& mask, const Progress& progress)
      : part(upload(device, withRim(mask).image())),
        voxels(compact(device, thin(device, part, progress).buffer, part.geometry.voxelCount())),
        offsets(voxels.indices.read<std::uint32_t>(voxels.count)) {}

  DeviceImage part;  ///< What was thinned.
  Compacted voxels;
  std::vector<std::uint32_t> offsets;
};

Branch branchOf(const shapes::Chain& chain, const Geometry& grid) {
  Branch branch{.nodes = chain.nodes, .length = shapes::lengthOf(chain.knots)};
  const shapes::Knot* before = &chain.knots.front();
  double sum = 0;
  for (const shapes::Knot& knot : chain.knots) {
    branch.line.points.push_back(grid.toPoint({(knot.position / Vector::of(grid.spacing)).values()}));
    branch.line.radii.push_back(knot.radius);
    sum += (knot.position - before->position).length() * (knot.radius + before->radius) / 2;
    before = &knot;
  }
  branch.meanRadius = branch.length > 0 ? sum / branch.length : before->radius;
  branch.leastRadius = std::ranges::min(branch.line.radii);
  branch.greatestRadius = std::ranges::max(branch.line.radii);
  const double chord = (chain.knots.back().position - chain.knots.front().position).length();
  if (chord > 0) branch.tortuosity = branch.length / chord;
  return branch;
}

Centrelines describe(const std::vector<shapes::Chain>& chains, const Geometry& grid) {
  Centrelines result;
  std::map<int, int> degrees, numbers;
  for (const shapes::Chain& chain : chains) {
    result.branches.push_back(branchOf(chain, grid));
    for (const int side : {0, 1}) degrees[chain.nodes[side]] = chain.degrees[side];
  }
  for (const auto& [node, degree] : degrees) {
    result.ends += degree == 1;
    result.junctions += degree > 2;
  }
  std::ranges::stable_sort(result.branches, std::greater(), &Branch::length);
  for (Branch& branch : result.branches) {
    for (int& node : branch.nodes) node = numbers.emplace(node, numbers.size() + 1).first->second;
  }
  return result;
}

}  // namespace

double Centrelines::length() const {
  double sum = 0;
  for (const Branch& branch : branches) sum += branch.length;
  return sum;
}

std::vector<Polyline> Centrelines::lines() const {
  std::vector<Polyline> result;
  result.reserve(branches.size());
  for (const Branch& branch : branches) result.push_back(branch.line);
  return result;
}

void requireVoxelsToThin(const SparseMask& mask) {
  if (mask.insideCount() == 0)
    throw Error(
        "The mask is empty, so it has no centreline. Segment a structure first, or choose another label.");
}

Centrelines findCentrelines(Device& device, const SparseMask& mask, const Parameters& parameters,
                            const Progress& progress) {
  requireVoxelsToThin(mask);
  Skeleton skeleton(device, mask, progress.stage(0, 0.4));
  // Thinning leaves a closed surface round each cavity, which has no branches to trace.
  if (shapes::mayEncloseCavity(skeleton.part.geometry, skeleton.offsets)) {
    if (const SparseMask filled = withoutHoles(device, mask); filled != mask)
      skeleton = Skeleton(device, filled, progress.stage(0.4, 0.7));
  }
  const auto& [part, voxels, offsets] = skeleton;
  const Geometry& grid = part.geometry;
  const Buffer radii = device.allocate(voxels.count * sizeof(float));
  device.kernel({{"shapes/sections.cl"}}, "gatherDistances")(
      shapes::itemEach(device, voxels.count), distanceTransform(device, part, DistanceTo::Outside).buffer,
      voxels.indices, static_cast<int>(voxels.count), radii);
  std::vector<shapes::Chain> chains = shapes::traceChains(grid, offsets, radii.read<float>(voxels.count),
                                                          parameters.number(centreline_setting::kPrune));
  progress.report(0.8);
  shapes::refineChains(device, part, chains);
  Centrelines result = describe(chains, grid);
  // A ball thins to a point, or to a chance line within it.
  if (result.branches.empty() || result.length() < 1.5 * result.branches.front().greatestRadius)
    throw Error(
        "The mask is round, not tubular: it thins to single points or a stub, so it has no centreline.");
  result.skeletonVoxels = voxels.count;
  return result;
}

MeasureTable tabulate(const Centrelines& centrelines, const Geometry& grid) {
  const std::string unit(grid.lengthUnit());
  MeasureTable table{.columns = {{"branch"},
                                 {"from_node"},
                                 {"to_node"},
                                 {"length", unit},
                                 {"mean_radius", unit},
                                 {"min_radius", unit},
                                 {"max_radius", unit},
                                 {"tortuosity"}}};
  for (const Branch& branch : centrelines.branches) {
    table.rows.push_back({std::ssize(table.rows) + 1,
                          std::int64_t{branch.nodes[0]},
                          std::int64_t{branch.nodes[1]},
                          branch.length,
                          branch.meanRadius,
                          branch.leastRadius,
                          branch.greatestRadius,
                          {}});
    if (branch.tortuosity) table.rows.back().back() = *branch.tortuosity;
  }
  return table;
}

}  // namespace isofront
