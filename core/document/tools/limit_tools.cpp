#include "core/document/tools/limit_tools.h"

#include <algorithm>
#include <cmath>

#include "core/document/session.h"

namespace isofront {
namespace {

/// The voxels that a ball touches on its way. It is never thinner than a voxel, so a stroke has no gaps.
SparseMask strokeOf(const Geometry& geometry, const ContinuousIndex& from, const ContinuousIndex& to,
                    double radius) {
  std::array<double, 3> reach{};
  double travel = 0;  // In radii.
  for (int axis = 0; axis < 3; ++axis) {
    reach[axis] = std::max(radius / geometry.spacing[axis], 1.0);
    travel = std::max(travel, std::abs(to[axis] - from[axis]) / reach[axis]);
  }
  SparseMask::Builder builder(geometry);
  const int stamps = 1 + static_cast<int>(4 * travel);
  for (int stamp = 1; stamp <= stamps; ++stamp) {
    ContinuousIndex centre;
    Region rows;
    for (int axis = 0; axis < 3; ++axis) {
      centre[axis] = std::lerp(from[axis], to[axis], 1.0 * stamp / stamps);
      rows.begin[axis] = axis == 0 ? 0 : std::llround(centre[axis] - reach[axis]);
      rows.end[axis] = axis == 0 ? 1 : std::llround(centre[axis] + reach[axis]) + 1;
    }
    forEachVoxel(rows.intersection(geometry.region()), [&](Index row) {
      const auto away = [&](int axis) {
        return (static_cast<double>(row[axis]) - centre[axis]) / reach[axis];
      };
      const double rest = 1 - away(1) * away(1) - away(2) * away(2);
      if (rest < 0) return;
      const double half = reach[0] * std::sqrt(rest);
      row[0] = std::llround(std::ceil(centre[0] - half));
      const std::int64_t length = std::llround(std::floor(centre[0] + half)) + 1 - row[0];
      if (length > 0) builder.addRun(row, length);
    });
  }
  return builder.finish();
}

/// The boundary between voxels that is nearest to the pointer. Boundary n lies before voxel n.
std::int64_t boundaryAt(const Geometry& geometry, const Pointer& pointer, int axis) {
  return std::clamp<std::int64_t>(std::llround(geometry.toIndex(pointer.position)[axis] + 0.5), 0,
                                  geometry.size[axis]);
}

}  // namespace

double BarrierTool::brushRadius() const {
  return session_.tools.brushVoxels() * session_.document.geometry().finestSpacing();
}

void BarrierTool::press(const Pointer& pointer) {
  before_ = session_.segmenter.marks().barrier;
  last_ = session_.document.geometry().toIndex(pointer.position);
  erasing_ = pointer.control;
  session_.view.set(&Appearance::overlaysVisible, true);
  drag(pointer);
}

void BarrierTool::drag(const Pointer& pointer) {
  const Geometry& geometry = session_.document.geometry();
  const ContinuousIndex position = geometry.toIndex(pointer.position);
  const SparseMask stroke = strokeOf(geometry, last_, position, brushRadius());
  last_ = position;
  const SparseMask& barrier = session_.segmenter.marks().barrier;
  if (!erasing_) {
    session_.segmenter.setBarrier(unionOf(barrier, stroke));
  } else if (barrier.insideCount() > 0) {
    session_.segmenter.setBarrier(barrier.subtracted(stroke));
  }
}

void BarrierTool::cancel() {
  session_.segmenter.setBarrier(before_);
}

void BoxTool::press(const Pointer& pointer) {
  before_ = session_.segmenter.setup().box;
  anchors_ = {};
  if (pointer.control) return session_.segmenter.setBox({});
  if (before_) holdSides(pointer, *before_);
  if (holding()) return;
  for (int axis = 0; axis < 3; ++axis) {
    if (axis != pointer.sliceAxis) anchors_[axis] = boundaryAt(session_.document.geometry(), pointer, axis);
  }
}

void BoxTool::holdSides(const Pointer& pointer, const Region& box) {
  constexpr double kGripPixels = 7;
  const Geometry& geometry = session_.document.geometry();
  const ContinuousIndex position = geometry.toIndex(pointer.position);
  for (int axis = 0; axis < 3; ++axis) {
    if (axis == pointer.sliceAxis) continue;
    const double pixelsPerVoxel = geometry.spacing[axis] / pointer.pixelLength;
    const double fromBegin = (position[axis] + 0.5 - static_cast<double>(box.begin[axis])) * pixelsPerVoxel;
    const double toEnd = (static_cast<double>(box.end[axis]) - position[axis] - 0.5) * pixelsPerVoxel;
    const double within = std::min(fromBegin, toEnd);
    if (within < -kGripPixels) {
      anchors_ = {};
      return;
    }
    if (within <= kGripPixels) anchors_[axis] = fromBegin < toEnd ? box.end[axis] : box.begin[axis];
  }
}

void BoxTool::drag(const Pointer& pointer) {
  constexpr double kTremorPixels = 3;
  if (!holding() || std::hypot(pointer.travel[0], pointer.travel[1]) < kTremorPixels) return;
  const Geometry& geometry = session_.document.geometry();
  Region box = before_.value_or(geometry.region());
  for (int axis = 0; axis < 3; ++axis) {
    const auto& anchor = anchors_[axis];
    if (!anchor) continue;
    const std::int64_t moved = boundaryAt(geometry, pointer, axis);
    box.begin[axis] = std::min(*anchor, moved);
    box.end[axis] = std::max(*anchor, moved);
  }
  if (box.voxelCount() > 0) session_.segmenter.setBox(box);
}

void BoxTool::cancel() {
  session_.segmenter.setBox(before_);
}

}  // namespace isofront
