#include "core/document/tools/leak_tool.h"

#include "core/document/editing/leak_cutting.h"

namespace isofront {

void LeakTool::press(const Pointer& pointer) {
  const Index voxel = nearestVoxel(session_.document.geometry().toIndex(pointer.position));
  if (pointer.again) return;
  if (!inLeakSubject(session_, voxel)) {
    throw UsageError(session_.segmenter.seeded() ? "Click inside the front."
                                                 : "Click inside the current label.");
  }
  if (keep_ && !pointer.shift && inLeakSubject(session_, *keep_)) return cutLeak(session_, *keep_, voxel);
  keep_ = voxel;
}

Sketch LeakTool::sketch() const {
  if (!keep_) return {};
  return {{session_.document.geometry().toPoint(toContinuous(*keep_))}, Sketch::kMark};
}

void LeakTool::edit(SketchKey /*key*/) {
  keep_.reset();
}

}  // namespace isofront
