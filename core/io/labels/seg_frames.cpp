// From the frames of a DICOM SEG, which come in any order and leave out empty ones, to voxels.

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/image/placement.h"
#include "core/image/regions.h"
#include "core/io/labels/dicom_labels.h"
#include "core/io/labels/planes.h"

namespace isofront::dicom_labels {
namespace {

using Builders = std::map<std::int32_t, SparseMask::Builder>;

void addFrame(const Frame& frame, const Geometry& grid, std::int64_t slice, Builders& builders) {
  for (const PixelRun& run : frame.runs) {
    builders.try_emplace(run.segment, grid).first->second.addRun({run.column, run.row, slice}, run.length);
  }
}

Geometry frameGrid(const Contents& contents, const Frame& frame) {
  return gridOf(frame.place, {contents.columns, contents.rows, 1});
}

/// The grid from the lowest frame to the highest, with slices about `step` apart.
Geometry spanningGrid(const Contents& contents, const Frame& lowest, double span, double step) {
  constexpr double kMostVoxels = 0x1p33;
  const double gaps = std::round(span / step);
  if (!((gaps + 1) * contents.columns * contents.rows <= kMostVoxels))
    throw Error("Its frames span more than 2³³ voxels.");
  Geometry grid = frameGrid(contents, lowest);
  // One frame of a volume is no 2D image: it has a thickness.
  grid.size[2] = std::max<std::int64_t>(static_cast<std::int64_t>(gaps) + 1, 2);
  grid.spacing[2] = gaps > 0 ? span / gaps : step;
  return grid;
}

/// Nothing where some frame is not a slice of the grid.
std::optional<SegmentVoxels> asSlices(const Contents& contents, const Geometry& grid) {
  constexpr double kTolerance = 0.03;  // In voxels.
  Builders builders;
  for (const Frame& frame : contents.frames) {
    const std::int64_t slice = nearestVoxel(grid.toIndex({frame.place.position.values()}))[2];
    const Geometry there = grid.cropped(sliceOf(grid.region(), 2, slice));
    if (!frameGrid(contents, frame).sameGrid(there, kTolerance)) return std::nullopt;
    addFrame(frame, grid, slice, builders);
  }
  SegmentVoxels voxels{grid};
  for (auto& builder : builders) voxels.bySegment.emplace(builder.first, builder.second.finish());
  return voxels;
}

/// `grid`, widened to hold frames that are shifted against each other, as under gantry tilt.
Geometry holdingAllFrames(const Contents& contents, const Geometry& grid) {
  Region all = grid.region();
  for (const Frame& frame : contents.frames) {
    const Index first = nearestVoxel(grid.toIndex({frame.place.position.values()}));
    for (int axis = 0; axis < 2; ++axis) {
      if (std::abs(first[axis]) > 4 * grid.size[axis])
        throw Error("Its frames lie too far apart to be one volume.");
      all.begin[axis] = std::min(all.begin[axis], first[axis]);
      all.end[axis] = std::max(all.end[axis], first[axis] + grid.size[axis]);
    }
  }
  return grid.cropped(all);
}

}  // namespace

SegmentVoxels stackFrames(const Contents& contents, const ImageSource* image, Warnings& warnings) {
  const Vector normal = axisOf(frameGrid(contents, contents.frames[0]), 2);
  std::vector<double> heights;
  for (const Frame& frame : contents.frames) {
    if (axisOf(frameGrid(contents, frame), 2).dot(normal) < 1 - 1e-5)
      throw Error("Its frames are not parallel.");
    heights.push_back(frame.place.position.dot(normal));
  }
  const Frame& lowest = contents.frames[std::ranges::min_element(heights) - heights.begin()];
  heights = distinctHeights(std::move(heights));
  const double span = heights.back() - heights.front();
  const std::vector<double> gaps = gapsBetween(heights);
  const double stated = lowest.place.spacing[2];
  const double closest = !gaps.empty() ? *std::ranges::min_element(gaps) : stated > 0 ? stated : 1;

  // A stated spacing comes first, as empty frames may be missing. It may be only the slices' thickness,
  // though.
  const auto bridged = [&](double gap) { return gap > 1.03 * closest && gap <= stated + kSamePlane; };
  const bool uneven = (image != nullptr && image->resampled) || std::ranges::any_of(gaps, bridged);
  for (const double step : {stated, closest}) {
    if (uneven || step <= kSamePlane || std::abs(std::remainder(closest, step)) > 0.03 * step) continue;
    if (auto voxels = asSlices(contents, spanningGrid(contents, lowest, span, step)))
      return std::move(*voxels);
  }

  warnings.emplace_back("The frames are tilted or unevenly spaced, and were resampled by nearest voxel.");
  PlaneStack planes(heights, std::max(stated, closest));
  planes.adoptFrames(contents, image, normal);
  SegmentVoxels voxels{image != nullptr
                           ? image->grid
                           : holdingAllFrames(contents, spanningGrid(contents, lowest, span, closest))};
  for (const Frame& frame : contents.frames) {
    Builders builders;
    addFrame(frame, planes.slab(frameGrid(contents, frame)), 0, builders);
    for (auto& builder : builders) voxels.add(builder.first, builder.second.finish());
  }
  return voxels;
}

}  // namespace isofront::dicom_labels
