#include "core/document/scene_state.h"

#include <utility>

namespace isofront {

CameraPose::Direction CameraPose::right() const {
  return {sight[1] * up[2] - sight[2] * up[1], sight[2] * up[0] - sight[0] * up[2],
          sight[0] * up[1] - sight[1] * up[0]};
}

std::array<double, 2> CameraPose::project(const Point& point) const {
  const Direction across = right();
  std::array<double, 2> place{};
  for (int axis = 0; axis < 3; ++axis) {
    place[0] += (point[axis] - focus[axis]) * across[axis];
    place[1] += (point[axis] - focus[axis]) * up[axis];
  }
  return place;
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
