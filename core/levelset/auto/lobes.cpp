#include "core/levelset/auto/lobes.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/image/regions.h"

namespace isofront::levelset {
namespace {

/// A summit that rises less than this above a pass is only the grid's roughness.
constexpr double kRoughness = 0.25 * Spot::kHeightSteps;
/// Between lobes whose intensities differ by half the window, a pass must be this much higher again.
constexpr double kToneWeight = 0.4;
/// Of the weight chosen so far, and of a summit's height.
constexpr double kFarLarger = 2;
constexpr double kFringe = 0.5;

/// The offsets of the cells above height 0, the highest first: a counting sort.
std::vector<std::int32_t> fromTheTop(std::span<const Spot> spots) {
  std::vector<std::int32_t> places(UINT16_MAX + 1);
  for (const Spot& spot : spots) {
    if (spot.height > 0) ++places[spot.height];
  }
  std::exclusive_scan(places.rbegin(), places.rend(), places.rbegin(), 0);
  std::vector<std::int32_t> order(places[0]);
  for (std::size_t cell = 0; cell < spots.size(); ++cell) {
    if (spots[cell].height > 0) order[places[spots[cell].height]++] = static_cast<std::int32_t>(cell);
  }
  return order;
}

}  // namespace

std::vector<Neighbour> neighboursIn(const Geometry& grid) {
  std::vector<Neighbour> neighbours;
  std::int32_t offset = 1;
  for (std::uint16_t axis = 0; axis < 3; ++axis) {
    if (grid.size[axis] > 1) neighbours.insert(neighbours.end(), {{-offset, axis}, {offset, axis}});
    offset *= static_cast<std::int32_t>(grid.size[axis]);
  }
  return neighbours;
}

Lobes::Lobes(const Relief& relief, const std::vector<Seed>& seeds, const Mask& start)
    : lobeOf_(relief.spots().size()), lobes_(1) {
  const Geometry& grid = relief.grid();
  for (int axis = 0; axis < 3; ++axis)
    areas_[axis] = static_cast<float>(grid.finestSpacing() / grid.spacing[axis]);
  flood(relief, start);
  findExits(grid);
  for (const std::int32_t cell : relief.offsetsOf(seeds))
    clicks_.push_back({lobeOf_[cell], relief.spots()[cell].height});
}

/// From the top down, each cell joins the lobe of its highest neighbour, or is a summit.
void Lobes::flood(const Relief& relief, const Mask& start) {
  const auto spots = relief.spots();
  const Size& size = relief.grid().size;
  const std::vector<Neighbour> neighbours = neighboursIn(relief.grid());
  for (const std::int32_t cell : fromTheTop(spots)) {
    const Spot spot = spots[cell];
    std::int32_t own = 0;
    int highest = 0;
    float edge = 0;
    for (const Neighbour& step : neighbours) {
      const int height = spots[cell + step.offset].height;
      const std::int32_t lobe = lobeOf_[cell + step.offset];
      const bool higher = lobe != 0 && height > highest;
      own = higher ? lobe : own;
      highest = higher ? height : highest;
      edge += height == 0 ? areas_[step.axis] : 0;
    }
    if (own == 0) {
      own = static_cast<std::int32_t>(lobes_.size());
      const Index summit{cell % size[0], cell / size[0] % size[1], cell / (size[0] * size[1])};
      lobes_.push_back({.summit = static_cast<float>(spot.height),
                        .seeded = !start.empty() && start.inside(relief.voxelOf(summit))});
    }
    lobeOf_[cell] = own;
    lobes_[own].weight += static_cast<float>(spot.height);
    lobes_[own].tone += static_cast<float>(spot.height * spot.tone);
    lobes_[own].edge += edge;
    for (const Neighbour& step : neighbours) {
      const std::int32_t other = lobeOf_[cell + step.offset];
      if (other != 0 && other != own) passes_.push_back({own, other, spot.height, step.axis});
    }
  }
}

void Lobes::findExits(const Geometry& grid) {
  for (int side = 0; side < 6; ++side) {
    const int axis = side / 2;
    if (grid.size[axis] == 1) continue;
    const Region layer = sliceOf(grid.region(), axis, side % 2 == 0 ? 1 : grid.size[axis] - 2);
    forEachVoxel(layer, [&](const Index& cell) {
      if (const std::int32_t lobe = lobeOf_[grid.offset(cell)]; lobe != 0) exits_.push_back({lobe, side});
    });
  }
}

Lobes::Choice Lobes::choose(double neck, double twig) const {
  std::vector<Lobe> groups = lobes_;
  std::vector<std::int32_t> parents(lobes_.size());
  std::ranges::iota(parents, 0);
  const auto rootOf = [&](std::int32_t lobe) {
    while (parents[lobe] != lobe) lobe = parents[lobe] = parents[parents[lobe]];
    return lobe;
  };
  for (const Pass& pass : passes_) {
    const std::int32_t first = rootOf(pass.first), second = rootOf(pass.second);
    if (first == second) continue;
    Lobe& one = groups[first];
    const Lobe& other = groups[second];
    const auto [low, high] = std::minmax(one.summit, other.summit);
    const double height = pass.height;
    const double tones = std::abs(one.tone / one.weight - other.tone / other.weight) / Spot::kToneSteps;
    const bool open =
        low - height < kRoughness ? height >= twig * high : height >= neck * (1 + kToneWeight * tones) * low;
    if (!open) continue;
    one = {high, one.weight + other.weight, one.tone + other.tone, 0, one.seeded || other.seeded};
    parents[second] = first;
  }
  Choice choice(lobes_.size());
  const auto adjoinsChosen = [&](std::int32_t root) {
    return std::ranges::any_of(passes_, [&](const Pass& pass) {
      const std::int32_t first = rootOf(pass.first), second = rootOf(pass.second);
      return (first == root && groups[second].seeded) || (second == root && groups[first].seeded);
    });
  };
  double chosen = 0;
  for (const Click& click : clicks_) {
    Lobe& group = groups[rootOf(click.lobe)];
    if (click.lobe == 0 || group.seeded) continue;
    // A click on the fringe of a far larger neighbour corrects the border, and does not ask for all of that.
    if (chosen > 0 && group.weight > kFarLarger * chosen && click.height < kFringe * group.summit &&
        adjoinsChosen(rootOf(click.lobe))) {
      choice[click.lobe] = lobes_[click.lobe].weight < kFringe * chosen ? 1 : 0;
    } else {
      group.seeded = true;
      chosen += group.weight;
    }
  }
  for (std::int32_t lobe = 1; lobe < std::ssize(lobes_); ++lobe)
    choice[lobe] |= groups[rootOf(lobe)].seeded ? 1 : 0;
  return choice;
}

Lobes::Surface Lobes::surfaceOf(const Choice& choice) const {
  Surface surface;
  for (std::size_t lobe = 0; lobe < lobes_.size(); ++lobe)
    surface.edge += choice[lobe] != 0 ? lobes_[lobe].edge : 0;
  for (const Pass& pass : passes_)
    surface.cut += choice[pass.first] != choice[pass.second] ? areas_[pass.axis] : 0;
  for (const Exit& exit : exits_) {
    const double area = choice[exit.lobe] != 0 ? areas_[exit.side / 2] : 0;
    surface.sides[exit.side] += area;
    surface.edge -= area;
  }
  return surface;
}

std::vector<std::uint8_t> Lobes::cellsOf(const Choice& choice) const {
  std::vector<std::uint8_t> cells(lobeOf_.size());
  std::ranges::transform(lobeOf_, cells.begin(), [&](std::int32_t lobe) { return choice[lobe]; });
  return cells;
}

}  // namespace isofront::levelset
