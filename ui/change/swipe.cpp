#include "ui/change/swipe.h"

#include <QMouseEvent>

#include "ui/slices/divider.h"

namespace isofront::ui {

Swipe::Swipe(SliceView& view) : QObject(&view), view_(view) {
  // Over the image, and under all that marks it.
  view.layers.insert(view.layers.begin() + 1, [this](const Session& session, const SliceCanvas& canvas) {
    if (!later_.empty() && later_.geometry().size == session.document.geometry().size)
      paintVoxels(later_, session.view.appearance(), canvas, dividerColumn(split_, canvas.grid));
  });
  view.annotations.emplace_back([this](const Session&, const SliceFrame& frame, QPainter& painter) {
    if (!later_.empty()) drawDividerAt(split_, frame, painter);
  });
  view.installEventFilter(this);
}

void Swipe::show(const Image& later) {
  if (later.bytes().data() == std::as_const(later_).bytes().data()) return;
  later_ = later;
  view_.updateLayers();
}

bool Swipe::eventFilter(QObject* /*watched*/, QEvent* event) {
  const auto* mouse = dynamic_cast<QMouseEvent*>(event);
  if (mouse == nullptr) return false;
  if (event->type() == QEvent::MouseButtonRelease)
    return mouse->button() == Qt::LeftButton && std::exchange(held_, false);
  const double x = mouse->position().x();
  const bool gripped = !later_.empty() && gripsDivider(split_, x, view_.width());
  if (event->type() != QEvent::MouseMove) {
    if (mouse->button() == Qt::LeftButton) held_ = gripped;
  } else if (held_) {
    split_ = dividerSplit(x, view_.width());
    view_.updateLayers();
  } else if (gripped && mouse->buttons() == Qt::NoButton) {
    view_.setCursor(Qt::SplitHCursor);
    return true;
  }
  return held_;
}

}  // namespace isofront::ui
