#include "core/document/tools/ruler_tool.h"

#include "core/document/session.h"

namespace isofront {

void RulerTool::press(const Pointer& pointer) {
  const Geometry& geometry = session_.document.geometry();
  const auto sliceAt = [&](const Point& point) {
    return nearestVoxel(geometry.toIndex(point))[pointer.sliceAxis];
  };
  std::vector<Ruler> rulers = session_.measuring.rulers();
  std::size_t held = rulers.size();
  fixed_ = pointer.position;
  for (std::size_t number = 0; number < rulers.size(); ++number) {
    const Ruler& ruler = rulers[number];
    if (ruler.sliceAxis != pointer.sliceAxis || sliceAt(ruler.ends[0]) != sliceAt(pointer.position)) continue;
    for (const int end : {0, 1}) {
      if (pointer.pixelsTo(ruler.ends[end], geometry) > Pointer::kGripPixels) continue;
      held = number;
      fixed_ = ruler.ends[1 - end];
    }
  }
  ruler_ = pointer.control ? std::nullopt : std::optional(held);
  if (!pointer.control || held == rulers.size()) return;
  rulers.erase(rulers.begin() + static_cast<std::ptrdiff_t>(held));
  session_.measuring.setRulers(rulers);
}

void RulerTool::drag(const Pointer& pointer) {
  if (!ruler_ || !pointer.moved()) return;
  const Geometry& geometry = session_.document.geometry();
  ContinuousIndex fixed = geometry.toIndex(fixed_);  // It follows if the wheel changes the slice.
  fixed[pointer.sliceAxis] = geometry.toIndex(pointer.position)[pointer.sliceAxis];
  std::vector<Ruler> rulers = session_.measuring.rulers();
  rulers.resize(std::max(rulers.size(), *ruler_ + 1));
  rulers[*ruler_] = {{geometry.toPoint(fixed), pointer.position}, pointer.sliceAxis};
  session_.measuring.setRulers(rulers);
}

}  // namespace isofront
