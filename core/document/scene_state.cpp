#include "core/document/scene_state.h"

#include <utility>

#include "core/image/vector.h"

namespace isofront {

CameraPose::Direction CameraPose::right() const {
  return Vector::of(sight).cross(Vector::of(up)).values();
}

std::array<double, 2> CameraPose::project(const Point& point) const {
  const Vector offset = Vector::of(point.values) - Vector::of(focus.values);
  return {offset.dot(Vector::of(right())), offset.dot(Vector::of(up))};
}

void SceneState::setPose(const CameraPose& pose) {
  if (std::exchange(pose_, pose) != pose) poseChanged();
}

void SceneState::setOptions(const SceneOptions& options) {
  if (std::exchange(options_, options) != options) optionsChanged();
}

void SceneState::setCurves(const std::string& name, std::vector<Curve> curves) {
  if (!curves.empty()) {
    curves_[name] = std::move(curves);
  } else if (curves_.erase(name) == 0) {
    return;
  }
  curvesChanged();
}

}  // namespace isofront
