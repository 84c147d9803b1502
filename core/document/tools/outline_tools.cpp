#include "core/document/tools/outline_tools.h"

#include "core/document/editing/painting.h"
#include "core/document/tools/options.h"
#include "core/image/polygon.h"

namespace isofront {
namespace {

/// The lasso is filled once, on pixels finer than the screen's, so that a voxel costs one look-up.
std::function<bool(const Index&)> coverOf(const Lasso& lasso, const Geometry& grid) {
  constexpr std::int64_t kPixels = 2048;
  double reach = lasso.pose.halfHeight;
  for (const auto& corner : lasso.corners)
    reach = std::max({reach, std::abs(corner[0]), std::abs(corner[1])});
  const auto toPixel = [gain = kPixels / 2.0 / reach](const std::array<double, 2>& seen) {
    return ContinuousIndex{kPixels / 2.0 + gain * seen[0], kPixels / 2.0 + gain * seen[1], 0};
  };
  std::vector<ContinuousIndex> corners(lasso.corners.size());
  std::ranges::transform(lasso.corners, corners.begin(), toPixel);
  const Mask covered = polygonOf({.size = {kPixels, kPixels, 1}}, 2, 0, {corners}).toMask();
  return [=, pose = lasso.pose](const Index& voxel) {
    const Index pixel = nearestVoxel(toPixel(pose.project(grid.toPoint(toContinuous(voxel)))));
    return covered.geometry().contains(pixel) && covered.inside(pixel);
  };
}

}  // namespace

double OutlineTool::pixelsTo(const Pointer& pointer, const Point& corner) const {
  return pointer.pixelsTo(corner, session_.document.geometry());
}

void OutlineTool::press(const Pointer& pointer) {
  before_ = sketch_;
  std::vector<Point>& corners = sketch_.points;
  if (pointer.sliceAxis != sketch_.sliceAxis) sketch_ = {.sliceAxis = pointer.sliceAxis};
  if (corners.empty()) inverted_ = pointer.control;
  const auto nearest =
      std::ranges::min_element(corners, {}, [&](const Point& corner) { return pixelsTo(pointer, corner); });
  held_.reset();
  if (nearest != corners.end() && pixelsTo(pointer, *nearest) <= Pointer::kGripPixels) {
    held_ = nearest - corners.begin();
  } else {
    corners.push_back(pointer.position);
  }
  closing_ =
      corners.size() >= 3 && (pointer.again || pixelsTo(pointer, corners.front()) <= Pointer::kGripPixels);
}

void OutlineTool::drag(const Pointer& pointer) {
  constexpr double kPixelsPerCorner = 4;
  constexpr std::size_t kFreehandCorners = 3;
  std::vector<Point>& corners = sketch_.points;
  if (!pointer.moved() || corners.empty()) return;
  if (held_ && *held_ < corners.size()) {
    corners[*held_] = pointer.position;
    closing_ = false;
    return;
  }
  if (pixelsTo(pointer, corners.back()) >= kPixelsPerCorner) corners.push_back(pointer.position);
  // One sweep of the hand that comes most of the way back is a lasso.
  double farthest = 0;
  for (const Point& corner : corners) farthest = std::max(farthest, pixelsTo(pointer, corner));
  const double gap = pixelsTo(pointer, corners.front());
  closing_ = corners.size() > kFreehandCorners && farthest > 2 * Pointer::kGripPixels &&
             gap <= (before_.points.empty() ? farthest / 4 : Pointer::kGripPixels);
}

void OutlineTool::release() {
  if (closing_) edit(SketchKey::Finish);
}

void OutlineTool::edit(SketchKey key) {
  std::vector<Point>& points = sketch_.points;
  closing_ = false;
  if (key == SketchKey::Finish) {
    if (points.size() < 3) return;
    std::vector<ContinuousIndex> corners(points.size());
    std::ranges::transform(points, corners.begin(),
                           [&](const Point& point) { return session_.document.geometry().toIndex(point); });
    apply(sketch_.sliceAxis, corners, inverted_);  // If it throws, the outline stays.
  }
  points.resize(key == SketchKey::Back && !points.empty() ? points.size() - 1 : 0);
}

void PolygonTool::apply(int axis, const std::vector<ContinuousIndex>& corners, bool inverted) {
  const Document& document = session_.document;
  const SparseMask inside = polygonOf(document.geometry(), axis, session_.view.crosshair()[axis], {corners});
  const SparseMask none;
  changeLabel(session_, "Polygon", document.currentLabel().style.value, inverted ? none : inside,
              inverted ? inside : none);
}

ParameterList ScissorsTool::options() const {
  return {&tool_option::kKeepInside};
}

void ScissorsTool::take(bool inHand) {
  session_.scene.cut = nullptr;
  if (!inHand) return;
  session_.scene.cut = [this](const Lasso& lasso) {
    session_.tools.use([&] { cutLabel(session_, coverOf(lasso, session_.document.geometry())); });
  };
}

void ScissorsTool::apply(int axis, const std::vector<ContinuousIndex>& corners, bool /*inverted*/) {
  cutLabel(session_,
           [axis, covered = polygonOf(session_.document.geometry(), axis, 0, {corners})](Index voxel) {
             voxel[axis] = 0;
             return covered.inside(voxel);
           });
}

}  // namespace isofront
