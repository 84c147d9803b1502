#include "core/document/tools/view_tools.h"

#include <cmath>

#include "core/document/session.h"

namespace isofront {

void CrosshairTool::drag(const Pointer& pointer) {
  session_.view.setCrosshair(nearestVoxel(session_.document.geometry().toIndex(pointer.position)));
}

void ContrastTool::press(const Pointer& /*pointer*/) {
  before_ = session_.view.appearance().window;
}

void ContrastTool::drag(const Pointer& pointer) {
  constexpr double kPixelsPerWindow = 250;  // This far doubles the window, or shifts it by its width.
  const double width = before_.width() * std::exp2(pointer.travel[0] / kPixelsPerWindow);
  const double level = before_.middle() + before_.width() * pointer.travel[1] / kPixelsPerWindow;
  session_.view.set(&Appearance::window, {level - width / 2, level + width / 2});
}

void ContrastTool::cancel() {
  session_.view.set(&Appearance::window, before_);
}

}  // namespace isofront
