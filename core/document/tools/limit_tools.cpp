#include "core/document/tools/limit_tools.h"

#include <algorithm>
#include <cmath>

#include "core/document/session.h"
#include "core/document/tools/options.h"
#include "core/edit/drawing.h"

namespace isofront {
namespace {

/// The boundary between voxels that is nearest to the pointer. Boundary n lies before voxel n.
std::int64_t boundaryAt(const Geometry& geometry, const Pointer& pointer, int axis) {
  return std::clamp<std::int64_t>(std::llround(geometry.toIndex(pointer.position)[axis] + 0.5), 0,
                                  geometry.size[axis]);
}

}  // namespace

ParameterList BarrierTool::options() const {
  return {&tool_option::kSize};
}

double BarrierTool::brushRadius() const {
  return session_.tools.brushRadius();
}

void BarrierTool::press(const Pointer& pointer) {
  last_ = session_.document.geometry().toIndex(pointer.position);
  erasing_ = pointer.control;
  session_.view.set(&Appearance::overlaysVisible, true);
  drag(pointer);
}

void BarrierTool::drag(const Pointer& pointer) {
  const Geometry& geometry = session_.document.geometry();
  const ContinuousIndex position = geometry.toIndex(pointer.position);
  const SparseMask stroke = strokeOf(geometry, last_, position, {.radius = brushRadius(), .leastReach = 1});
  last_ = position;
  const SparseMask& barrier = session_.segmenter.marks().barrier;
  if (!erasing_) {
    session_.segmenter.setBarrier(unionOf(barrier, stroke));
  } else if (barrier.insideCount() > 0) {
    session_.segmenter.setBarrier(barrier.subtracted(stroke));
  }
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
  constexpr double kGripPixels = Pointer::kGripPixels;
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
  if (!holding() || !pointer.moved()) return;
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

}  // namespace isofront
