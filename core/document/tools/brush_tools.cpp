#include "core/document/tools/brush_tools.h"

#include "core/document/editing/painting.h"
#include "core/document/tools/options.h"
#include "core/edit/drawing.h"

namespace isofront {

Tool::Description BrushTool::description() const {
  if (kind_ == Kind::Brush)
    return {"brush", "Brush", "Paint the current label. Ctrl erases; + and − size the brush.",
            Task::Painting};
  return {"eraser", "Eraser", "Erase the current label; with Shift, every label that is not locked.",
          Task::Painting};
}

ParameterList BrushTool::options() const {
  using namespace tool_option;
  ParameterList list{&kSize, &kBall, &kInRange};
  if (session_.document.geometry().is2d()) std::erase(list, &kBall);
  if (session_.tools.options().flag(kInRange)) list.insert(list.end(), {&kLowest, &kHighest});
  return list;
}

double BrushTool::brushRadius() const {
  return session_.tools.brushRadius();
}

void BrushTool::press(const Pointer& pointer) {
  const Parameters& values = session_.tools.options();
  last_ = session_.document.geometry().toIndex(pointer.position);
  erasing_ = kind_ == Kind::Eraser || pointer.control;
  everyLabel_ = erasing_ && pointer.shift;
  range_.reset();
  if (values.flag(tool_option::kInRange)) {
    Index first = nearestVoxel(last_);
    for (int axis = 0; axis < 3; ++axis)
      first[axis] = std::clamp<std::int64_t>(first[axis], 0, session_.document.geometry().size[axis] - 1);
    const IntensityRange around = rangeAround(session_.document.image(), first);
    const auto lowest = values.find(tool_option::kLowest);
    const auto highest = values.find(tool_option::kHighest);
    range_ =
        lowest || highest ? IntensityRange{lowest.value_or(-INFINITY), highest.value_or(INFINITY)} : around;
  }
  drag(pointer);
}

void BrushTool::drag(const Pointer& pointer) {
  Document& document = session_.document;
  const ContinuousIndex position = document.geometry().toIndex(pointer.position);
  Brush brush{brushRadius(), pointer.sliceAxis};
  if (session_.tools.options().flag(tool_option::kBall)) brush.flatAxis.reset();
  SparseMask stroke = strokeOf(document.geometry(), std::exchange(last_, position), position, brush);
  if (range_) {
    stroke = voxelsWhere(stroke, [&image = document.image(), range = *range_](const Index& voxel) {
      const double value = image.at(voxel);
      return value >= range.low && value <= range.high;
    });
  }
  if (everyLabel_) {
    LabelSet labels = document.labels();
    labels.erase(0, stroke);
    session_.view.set(&Appearance::overlaysVisible, true);
    return document.editLabels("Erase", labels);
  }
  const SparseMask none;
  changeLabel(session_, erasing_ ? "Erase" : "Paint", document.currentLabel().style.value,
              erasing_ ? none : stroke, erasing_ ? stroke : none);
}

}  // namespace isofront
