#include "core/image/placement.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <utility>

#include "core/image/runs.h"
#include "core/image/sampling.h"

namespace isofront {
namespace {

/// In voxels. Headers store positions as float32 or with few decimals.
constexpr double kPositionError = 1e-2;

/// Whether the voxels of a grid of this size land on voxel centres, and neighbours on neighbours.
bool isOneToOne(const GridMap& map, const Size& size) {
  for (int row = 0; row < 3; ++row) {
    double error = std::abs(map.start[row] - std::round(map.start[row]));
    double moves = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const double step = std::clamp(std::round(map.steps[axis][row]), -1.0, 1.0);
      error += std::abs(map.steps[axis][row] - step) * static_cast<double>(size[axis]);
      moves += std::abs(step);
    }
    if (!(error <= kPositionError) || moves != 1) return false;
  }
  return true;
}

/// Like nearestVoxel(), but a centre on the face between two voxels falls to the same side despite rounding.
Index voxelHolding(const ContinuousIndex& position) {
  constexpr double kBias = 1e-4;
  return nearestVoxel({position[0] + kBias, position[1] + kBias, position[2] + kBias});
}

std::int64_t countBeyond(const SparseMask& voxels, const Geometry& grid) {
  const GridMap map(voxels.geometry(), grid);
  const auto beyond = [&](const Index& index) { return !grid.contains(voxelHolding(map(index))); };
  std::int64_t count = 0;
  voxels.forEachRun(voxels.bounds(), [&](const Index& first, std::int64_t length) {
    if (!beyond(first) && !beyond({first[0] + length - 1, first[1], first[2]})) return;
    for (std::int64_t i = 0; i < length; ++i) count += beyond({first[0] + i, first[1], first[2]}) ? 1 : 0;
  });
  return count;
}

LabelSet relabelledGrid(const LabelSet& labels, const Geometry& grid) {
  LabelSet moved(grid);
  for (const Label& label : labels.labels()) moved.put(label);
  return moved;
}

LabelSet matchByIndex(const LabelSet& labels, const Geometry& grid, Warnings& warnings) {
  if (labels.geometry().size != grid.size) {
    throw Error(
        fmt::format("The labels have {} voxels and the image {}, and one of them does not say where it lies.",
                    fmt::join(labels.geometry().size, " × "), fmt::join(grid.size, " × ")));
  }
  if (labels.geometry().orientationKnown != grid.orientationKnown) {
    warnings.emplace_back(
        "The labels or the image do not say where they lie, so they were matched voxel by voxel.");
  }
  return relabelledGrid(labels, grid);
}

}  // namespace

Region coveringRegion(const Geometry& from, const Region& region, const Geometry& to) {
  if (region.voxelCount() == 0) return {};
  Region cover;
  bool first = true;
  forEachVoxel({{}, {2, 2, 2}}, [&](const Index& side) {
    ContinuousIndex corner;
    for (int axis = 0; axis < 3; ++axis) {
      corner[axis] = static_cast<double>((side[axis] == 0 ? region.begin : region.end)[axis]) - 0.5;
    }
    const Index there = nearestVoxel(to.toIndex(from.toPoint(corner)));
    if (std::exchange(first, false)) cover = {there, there};
    for (int axis = 0; axis < 3; ++axis) {
      cover.begin[axis] = std::min(cover.begin[axis], there[axis]);
      cover.end[axis] = std::max(cover.end[axis], there[axis] + 1);
    }
  });
  return cover;
}

Image placeImage(const Image& image, const Geometry& grid) {
  if (image.geometry().sameGrid(grid, kPositionError)) return image.withGeometry(grid);
  const GridMap map(grid, image.geometry());
  const double snap = isOneToOne(map, grid.size) ? kToNearestVoxel : 0;
  Image placed(grid, PixelType::Float32);
  float* next = placed.voxels<float>().data();
  image.visit([&](auto values) {
    forEachVoxel(grid.region(), [&](const Index& index) {
      *next++ = static_cast<float>(valueBetween(values, image.geometry().size, map(index), snap));
    });
  });
  return placed;
}

SparseMask placeVoxels(const SparseMask& voxels, const Geometry& grid) {
  const Geometry& source = voxels.geometry();
  if (source.sameGrid(grid, kPositionError)) return voxels.withGeometry(grid);
  SparseMask::Builder builder(grid);
  const Region seen = coveringRegion(grid, grid.region(), source).intersection(voxels.bounds());
  if (seen.voxelCount() == 0) return builder.finish();
  const GridMap forth(source, grid);
  if (isOneToOne(forth, source.size) && std::abs(forth({1, 0, 0})[0] - forth({0, 0, 0})[0]) > 0.5) {
    voxels.forEachRun(seen, [&](const Index& first, std::int64_t length) {
      Index start = nearestVoxel(forth(first));
      start[0] = std::min(start[0], nearestVoxel(forth({first[0] + length - 1, first[1], first[2]}))[0]);
      builder.addRun(start, length);
    });
    return builder.finish();
  }
  // Block by block, so that the work follows the voxels and not their bounding box.
  const GridMap back(grid, source);
  std::vector<std::uint8_t> block;
  std::vector<std::uint8_t> found;
  for (const Region& whole : voxels.changedRegions(SparseMask(source))) {
    const Region part = whole.intersection(seen);
    if (part.voxelCount() == 0) continue;
    const Geometry partGrid = source.cropped(part);
    block.assign(part.voxelCount(), 0);
    voxels.stamp<std::uint8_t>(part, block, 1);
    const Region cover = coveringRegion(source, part, grid).intersection(grid.region());
    found.resize(cover.voxelCount());
    auto next = found.begin();
    forEachVoxel(cover, [&](const Index& index) {
      Index there = voxelHolding(back(index));
      for (int axis = 0; axis < 3; ++axis) there[axis] -= part.begin[axis];
      *next++ = partGrid.contains(there) ? block[partGrid.offset(there)] : 0;
    });
    forEachValueRun(cover, found.data(), [&](const Index& first, std::int64_t length, std::uint8_t) {
      builder.addRun(first, length);
    });
  }
  return builder.finish();
}

LabelSet placeLabels(const LabelSet& labels, const Geometry& grid, Warnings& warnings) {
  const Geometry& source = labels.geometry();
  if (source.sameGrid(grid, kPositionError)) return relabelledGrid(labels, grid);
  if (!source.orientationKnown || !grid.orientationKnown) return matchByIndex(labels, grid, warnings);
  LabelSet placed(grid);
  std::int64_t total = 0;
  std::int64_t beyond = 0;
  for (const Label& label : labels.labels()) {
    total += label.voxels.insideCount();
    beyond += countBeyond(label.voxels, grid);
    placed.put({label.style, placeVoxels(label.voxels, grid)});
  }
  if (total > 0 && beyond == total && placed.allVoxels().insideCount() == 0) {
    throw Error("The labels lie wholly outside the image. Check that they belong to it.");
  }
  if (!isOneToOne(GridMap(source, grid), source.size)) {
    warnings.emplace_back(
        "The labels lie on another grid than the image, and were resampled by nearest voxel.");
  }
  if (beyond > 0) {
    warnings.push_back(
        fmt::format("{} of {} labelled voxels lie outside the image and were left out.", beyond, total));
  }
  return placed;
}

}  // namespace isofront
