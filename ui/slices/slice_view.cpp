#include "ui/slices/slice_view.h"

#include <QDeadlineTimer>
#include <QMouseEvent>
#include <cmath>

#include "ui/common/listen.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/slices/divider.h"

namespace isofront::ui {
namespace {

/// The view in which the user is dragging or scrolling. There is one pointer, whatever the number of windows.
struct Hand {
  const SliceView* view = nullptr;
  QDeadlineTimer leaves;
} hand;

}  // namespace

SliceView::SliceView(Session& session, std::size_t number) : session_(session), number_(number) {
  setObjectName(QString("slice%1").arg(number));
  setAttribute(Qt::WA_OpaquePaintEvent);
  setFocusPolicy(Qt::ClickFocus);
  setCursor(Qt::CrossCursor);
  setMinimumSize(120, 90);
  setMouseTracking(true);
  follow(this, {&session.document.scanChanged},
         [this] { planes_ = slicePlanes(session_.document.geometry()); });
  follow(this,
         {&session.document.scanChanged, &session.document.labelsChanged, &session.segmenter.frontChanged,
          &session.view.framingChanged, &session.view.appearanceChanged, &session.filtering.changed,
          &session.layers.shownChanged},
         [this] { updateLayers(); });
  follow(this,
         {&session.view.crosshairMoved, &session.tools.picked, &session.tools.optionsChanged,
          &session.tools.used, &session.measuring.rulersChanged},
         [this] { refresh(); });
  catchUp_.setSingleShot(true);
  catchUp_.setInterval(80);
  connect(&catchUp_, &QTimer::timeout, this, [this] { update(); });
  listen(this, session.segmenter.edited, [this] {
    const SparseMask& barrier = session_.segmenter.marks().barrier;
    const bool same = sameVoxels(std::exchange(barrier_, barrier), barrier);
    same && !session_.view.appearance().tinted ? refresh() : updateLayers();
  });
}

SliceFrame SliceView::frame() const {
  constexpr double kMargin = 8;
  const Geometry& geometry = session_.document.geometry();
  const SlicePlane& plane = planes_[std::min(number_, planes_.size() - 1)];
  double fit = INFINITY;
  for (const SlicePlane& other : planes_) {
    if (alone_ && &other != &plane) continue;
    const auto length = [&](int side) {
      return geometry.size[other.axes[side]] * geometry.spacing[other.axes[side]];
    };
    fit = std::min({fit, (width() - 2 * kMargin) / length(0), (height() - 2 * kMargin) / length(1)});
  }
  const ViewState& view = session_.view;
  return {geometry,           plane, view.crosshair()[plane.normal], view.centre(), fit * view.zoom(), size(),
          devicePixelRatioF()};
}

void SliceView::setAlone(bool alone) {
  alone_ = alone;
  updateLayers();
}

void SliceView::stepSlices(std::int64_t steps) {
  Index voxel = session_.view.crosshair();
  voxel[frame().plane.normal] += steps;
  session_.view.setCrosshair(voxel);
}

void SliceView::updateLayers() {
  composedSlice_.reset();
  refresh();
}

void SliceView::refresh() {
  if (hand.view == this || hand.leaves.hasExpired()) return update();
  if (!catchUp_.isActive()) catchUp_.start();
}

void SliceView::takeHand() {
  hand = {this, QDeadlineTimer(catchUp_.interval())};
}

void SliceView::compose(const SliceFrame& shown) {
  const QSize pixels = (shown.size * shown.pixelRatio).toSize();
  if (composedSlice_ == shown.slice && picture_.size() == pixels) return;
  if (picture_.size() != pixels) picture_ = QImage(pixels, QImage::Format_RGB32);
  picture_.setDevicePixelRatio(shown.pixelRatio);
  picture_.fill(colour::kCanvas);
  composedSlice_ = shown.slice;
  const SliceGrid grid(shown);
  if (!session_.document.isOpen() || grid.width() == 0 || grid.height() == 0) return;
  session_.filtering.look(shown.plane.normal, grid.region());
  session_.layers.look(shown.plane.normal, grid.region());
  for (const SliceLayer& layer : layers) layer(session_, SliceCanvas(grid, picture_, scratch_));
}

void SliceView::paintEvent(QPaintEvent* /*event*/) {
  const SliceFrame shown = frame();
  compose(shown);
  QPainter painter(this);
  // A fractional scale can leave a last row or column of device pixels that the picture does not reach.
  if (shown.pixelRatio != std::floor(shown.pixelRatio)) painter.fillRect(rect(), colour::kCanvas);
  painter.drawImage(0, 0, picture_);
  for (const SliceAnnotation& annotation : annotations) {
    painter.save();
    annotation(session_, shown, painter);
    painter.restore();
  }
  drawTool(session_, shown, underMouse() ? std::optional(last_) : std::nullopt, painter);
  painted();
}

bool SliceView::onDivider(const QPointF& place) const {
  const Filtering& filtering = session_.filtering;
  return filtering.splitting() && gripsDivider(filtering.view().split, place.x(), width());
}

Pointer SliceView::pointerOf(const QMouseEvent& event) const {
  const SliceFrame shown = frame();
  const QPointF travel = event.position() - pressed_;
  return {shown.geometry.toPoint(shown.toIndex(event.position())),
          shown.plane.normal,
          1 / shown.scale,
          {travel.x(), travel.y()},
          event.modifiers().testFlag(Qt::ShiftModifier),
          event.modifiers().testFlag(Qt::ControlModifier),
          event.type() == QEvent::MouseButtonDblClick};
}

void SliceView::mousePressEvent(QMouseEvent* event) {
  pressed_ = last_ = event->position();
  anchor_ = frame().toIndex(pressed_);
  holdsDivider_ = event->button() == Qt::LeftButton && onDivider(pressed_);
  if (event->button() == Qt::LeftButton && !holdsDivider_) session_.tools.press(pointerOf(*event));
}

void SliceView::mouseMoveEvent(QMouseEvent* event) {
  constexpr double kPixelsPerDoubling = 120;
  const QPointF moved = event->position() - std::exchange(last_, event->position());
  if (followsPointer(session_.tools.current())) update();
  if (event->buttons() != Qt::NoButton) takeHand();
  if (event->buttons() == Qt::NoButton) {
    setCursor(onDivider(last_) ? Qt::SplitHCursor : Qt::CrossCursor);
  } else if (holdsDivider_) {
    session_.filtering.set(&FilterView::split, dividerSplit(last_.x(), width()));
  } else if (event->buttons() & Qt::LeftButton) {
    session_.tools.drag(pointerOf(*event));
  } else if (event->buttons() & Qt::RightButton) {
    session_.view.zoomBy(std::exp2(-moved.y() / kPixelsPerDoubling), anchor_);
  } else if (event->buttons() & Qt::MiddleButton) {
    const SliceFrame shown = frame();
    ContinuousIndex centre = shown.centre;
    centre[shown.plane.axes[0]] -= moved.x() / shown.voxelStep(0);
    centre[shown.plane.axes[1]] -= moved.y() / shown.voxelStep(1);
    session_.view.panTo(centre);
  }
}

void SliceView::mouseReleaseEvent(QMouseEvent* event) {
  hand = {};
  if (event->button() == Qt::LeftButton) session_.tools.release();
}

void SliceView::mouseDoubleClickEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton || event->modifiers() != Qt::NoModifier || holdsDivider_ ||
      session_.tools.current().usesDoubleClick())
    return mousePressEvent(event);
  session_.tools.retractClick();
  doubleClicked();
}

void SliceView::leaveEvent(QEvent* /*event*/) {
  if (followsPointer(session_.tools.current())) update();
}

void SliceView::wheelEvent(QWheelEvent* event) {
  takeHand();
  const int turned = event->angleDelta().y();
  if (event->modifiers().testFlag(Qt::ControlModifier) || session_.document.geometry().is2d()) {
    session_.view.zoomBy(std::exp2(0.25 * turned / kWheelNotch), frame().toIndex(event->position()));
    return;
  }
  wheelTravel_ += turned;  // Touchpads send parts of a notch.
  stepSlices(wheelTravel_ / kWheelNotch);
  wheelTravel_ %= kWheelNotch;
}

std::optional<SketchKey> SliceView::sketchKeyOf(const QKeyEvent& event) const {
  const Sketch sketch = session_.tools.current().sketch();
  if (sketch.points.empty() || sketch.sliceAxis == Sketch::kMark) return {};
  if (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter) return SketchKey::Finish;
  return event.key() == Qt::Key_Backspace ? std::optional(SketchKey::Back) : std::nullopt;
}

/// While an outline is drawn, Return finishes it instead of accepting the front.
bool SliceView::event(QEvent* event) {
  if (event->type() != QEvent::ShortcutOverride || !sketchKeyOf(*static_cast<QKeyEvent*>(event)))
    return QWidget::event(event);
  event->accept();
  return true;
}

void SliceView::keyPressEvent(QKeyEvent* event) {
  if (const auto sketchKey = sketchKeyOf(*event)) return session_.tools.editSketch(*sketchKey);
  const int key = event->key();
  const std::int64_t steps = event->modifiers().testFlag(Qt::ShiftModifier) ? 5 : 1;
  if (key == Qt::Key_PageUp || key == Qt::Key_PageDown)
    return stepSlices(key == Qt::Key_PageUp ? steps : -steps);
  if (key < Qt::Key_Left || key > Qt::Key_Down) return QWidget::keyPressEvent(event);
  const SlicePlane plane = frame().plane;
  const int side = key == Qt::Key_Left || key == Qt::Key_Right ? 0 : 1;
  const bool onwards = key == Qt::Key_Right || key == Qt::Key_Down;
  Index voxel = session_.view.crosshair();
  voxel[plane.axes[side]] += onwards != plane.reversed[side] ? steps : -steps;
  session_.view.setCrosshair(voxel);
}

}  // namespace isofront::ui
