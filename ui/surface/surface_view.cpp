#include "ui/surface/surface_view.h"

#include <vtkPolyData.h>

#include <QMouseEvent>
#include <QPointer>
#include <cmath>

#include "ui/common/listen.h"
#include "ui/common/widgets.h"
#include "ui/surface/axes_marker.h"
#include "ui/surface/backdrop.h"
#include "ui/surface/lasso_overlay.h"
#include "ui/surface/scene.h"
#include "ui/surface/vtk_widget.h"

namespace isofront::ui {
namespace {

/// The label that a front started from would cover that front.
LabelSet shownLabels(const Session& session) {
  LabelSet labels = session.document.labels();
  const Label* start = labels.find(session.segmenter.marks().startLabel);
  if (!start || !session.segmenter.front()) return labels;
  LabelStyle hidden = start->style;
  hidden.visible = false;
  labels.setStyle(hidden);
  return labels;
}

}  // namespace

SurfaceView::SurfaceView(Session& session)
    : session_(session),
      scene_(std::make_unique<Scene>()),
      canvas_(new VtkWidget(scene_->renderer(), [this](double seconds) { rendered(seconds); })) {
  setObjectName("surface");
  setFocusPolicy(Qt::ClickFocus);
  canvas_->setParent(this);
  canvas_->setAttribute(Qt::WA_TransparentForMouseEvents);
  marker_ = new AxesMarker(*scene_, session.document, this);
  lasso_ = new LassoOverlay(this);
  backdrop_ = std::make_unique<Backdrop>(session, scene_->renderer(), mesher_);
  calm_.setInterval(250);
  yield_.setInterval(150);
  for (QTimer* timer : {&calm_, &yield_, &pause_}) {
    timer->setSingleShot(true);
    connect(timer, &QTimer::timeout, this, [this] { proceed(); });
  }
  listen(this, session.document.scanChanged, [this] { reset(); });
  listen(this, session.document.labelsChanged, [this] { contentChanged(); });
  listen(this, session.segmenter.frontChanged, [this] { contentChanged(); });
  listen(this, session.scene.poseChanged, [this] { followPose(); });
  listen(this, backdrop_->changed, [this] {
    ++backdropChanges_;
    calm_.start();
    if (!pause_.isActive()) pause_.start(0);
  });
  // A slow frame must not cut into scrolling or dragging in another view.
  for (Signal<>* activity : {&session.view.crosshairMoved, &session.view.framingChanged,
                             &session.view.appearanceChanged, &session.tools.used}) {
    listen(this, *activity, [this] { yield_.start(); });
  }
}

SurfaceView::~SurfaceView() {
  delete canvas_;  // Before the scene, whose actors it releases.
}

bool SurfaceView::atRest() const {
  return drawn_.content == content_ && drawn_.resting && drawn_.stride == restingDetail_.stride() &&
         drawn_.backdrop == backdropChanges_ && !backdrop_->busy();
}

bool SurfaceView::resting() const {
  return !calm_.isActive() && !session_.segmenter.busy();
}

std::int64_t SurfaceView::wantedStride() const {
  return std::max(restingDetail_.stride(), resting() ? 1 : movingDetail_.stride());
}

void SurfaceView::reset() {
  if (grid_ && grid_->sameGrid(session_.document.geometry())) return contentChanged();  // The camera stays.
  grid_ = session_.document.geometry();
  levels_.clear();
  scene_->reset(session_.document.geometry());
  session_.scene.setPose(published_.emplace(scene_->pose()));
  ++content_;
  draw(1);
  asked_.content = -1;
  contentChanged();
}

void SurfaceView::contentChanged() {
  ++content_;
  calm_.start();
  // Later, because the changes that come with a new image are announced one by one.
  if (!pause_.isActive()) pause_.start(0);
}

/// Takes the next step towards a picture of the present content, unless one is under way.
void SurfaceView::proceed() {
  if (!isVisible() || meshing_ || yield_.isActive() || pause_.isActive()) return;
  const std::int64_t stride = wantedStride();
  if (levels_[stride].content != content_) return mesh(stride);
  if (asked_.content != content_ || asked_.backdrop != backdropChanges_ ||
      (resting() && (asked_.stride != stride || !asked_.resting)))
    return draw(stride);
  const std::int64_t next = std::max(stride, movingDetail_.stride());
  if (levels_[next].content != content_) mesh(next);  // To be ready for the mouse.
}

void SurfaceView::mesh(std::int64_t stride) {
  std::shared_ptr<SurfaceBuilder>& slot = levels_[stride].builder;
  if (!slot) slot = std::make_shared<SurfaceBuilder>(session_.document.geometry(), stride);
  meshing_ = true;
  const auto take = [this, alive = QPointer(this), stride, builder = slot, content = content_,
                     labels = shownLabels(session_)](const Surfaces& surfaces, const std::string& problem) {
    if (!alive) return;
    meshing_ = false;
    if (!problem.empty()) session_.noticed({Notice::Level::Failure, "Cannot draw the surfaces. " + problem});
    if (levels_[stride].builder == builder) {
      levels_[stride].content = content;
      scene_->setSurfaces(stride, surfaces, labels);
      if (!yield_.isActive() && (stride == wantedStride() || stride == asked_.stride)) return draw(stride);
    }
    proceed();
  };
  mesher_.post([take, reply = session_.dispatch, builder = slot, front = session_.segmenter.front(),
                labels = shownLabels(session_)] {
    try {
      reply([take, surfaces = builder->build(front ? &front->snapshot : nullptr, labels)] {
        take(surfaces, {});
      });
    } catch (const std::exception& failure) {
      reply([take, problem = describeFailure(failure)] { take({}, problem); });
    }
  });
}

void SurfaceView::draw(std::int64_t stride) {
  backdrop_->update(resting());
  const std::int64_t triangles = scene_->show(stride, resting(), !session_.scene.curves().empty());
  asked_ = {levels_[stride].content, stride, resting(), triangles, backdropChanges_};
  canvas_->redraw();
  marker_->update();
}

void SurfaceView::rendered(double seconds) {
  drawn_ = asked_;
  movingDetail_.measured(drawn_.stride, drawn_.triangles, seconds);
  if (!backdrop_->showsVolume()) restingDetail_.measured(drawn_.stride, drawn_.triangles, seconds);
  if (backdrop_->measured(drawn_.resting, seconds)) ++backdropChanges_;
  // This view gets at most a third of the time, and no more than the screen can show.
  pause_.start(std::clamp(static_cast<int>(2000 * seconds), 12, 250));
  painted();
}

void SurfaceView::cameraMoved() {
  calm_.start();
  const std::int64_t stride = wantedStride();
  draw(levels_[stride].content >= asked_.content ? stride : asked_.stride);
  if (published_ != scene_->pose()) session_.scene.setPose(published_.emplace(scene_->pose()));
}

void SurfaceView::followPose() {
  const auto& pose = session_.scene.pose();
  if (!pose || pose == published_) return;
  scene_->setPose(*pose);
  published_.reset();
  cameraMoved();
}

void SurfaceView::finishLasso() {
  Lasso lasso{scene_->pose()};
  const double perPixel = 2 * lasso.pose.halfHeight / height();
  for (const QPointF& corner : lasso_->take())
    lasso.corners.push_back(
        {(corner.x() - width() / 2.0) * perPixel, (height() / 2.0 - corner.y()) * perPixel});
  if (lasso.corners.size() < 3) return pick(pressed_);
  if (const auto cut = session_.scene.cut) cut(lasso);
}

void SurfaceView::fit() {
  scene_->fit();
  cameraMoved();
}

void SurfaceView::pick(const QPointF& place) {
  const Geometry& geometry = session_.document.geometry();
  const auto& front = session_.segmenter.front();
  const auto ends = scene_->sightLine({place.x() / width(), place.y() / height()});
  const ContinuousIndex from = geometry.toIndex(ends[0]);
  const ContinuousIndex to = geometry.toIndex(ends[1]);
  const auto steps =
      static_cast<std::int64_t>(2 * std::hypot(to[0] - from[0], to[1] - from[1], to[2] - from[2])) + 1;
  const LabelSet labels = shownLabels(session_);
  for (std::int64_t step = 0; step <= steps; ++step) {
    ContinuousIndex position;
    for (int axis = 0; axis < 3; ++axis) position[axis] = std::lerp(from[axis], to[axis], 1.0 * step / steps);
    const Index voxel = nearestVoxel(position);
    const auto holds = [&](const Label& label) { return label.style.visible && label.voxels.inside(voxel); };
    if (!geometry.contains(voxel)) continue;
    if ((front && front->snapshot.inside(voxel)) || std::ranges::any_of(labels.labels(), holds) ||
        backdrop_->solidAt(voxel)) {
      return session_.view.setCrosshair(voxel);
    }
  }
}

bool SurfaceView::event(QEvent* event) {
  const bool key = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
  if (!key || !lasso_->drawing() || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Escape)
    return QWidget::event(event);
  if (event->type() == QEvent::KeyPress) lasso_->take();
  event->accept();
  return true;
}

void SurfaceView::showEvent(QShowEvent* /*event*/) {
  pause_.start(0);
}

void SurfaceView::resizeEvent(QResizeEvent* /*event*/) {
  canvas_->setGeometry(rect());
  marker_->move(4, height() - marker_->height() - 4);
}

void SurfaceView::mousePressEvent(QMouseEvent* event) {
  pressed_ = last_ = event->position();
  lasso_->take();
  cutting_ = session_.scene.cut && event->button() == Qt::LeftButton &&
             !event->modifiers().testFlag(Qt::ControlModifier);
  if (cutting_) lasso_->add(pressed_);
}

void SurfaceView::mouseMoveEvent(QMouseEvent* event) {
  const QPointF moved = (event->position() - std::exchange(last_, event->position())) / height();
  if (cutting_) {
    if (lasso_->drawing()) lasso_->add(last_);
    return;
  }
  if (event->buttons() & Qt::LeftButton) {
    scene_->orbit(200 * moved);
  } else if (event->buttons() & Qt::RightButton) {
    scene_->zoom(std::exp2(-3 * moved.y()));
  } else if (event->buttons() & Qt::MiddleButton) {
    scene_->pan(moved);
  } else {
    return;
  }
  cameraMoved();
}

void SurfaceView::mouseReleaseEvent(QMouseEvent* event) {
  if (std::exchange(cutting_, false) && lasso_->drawing()) return finishLasso();
  if (event->button() == Qt::LeftButton && (event->position() - pressed_).manhattanLength() < 3)
    pick(pressed_);
}

void SurfaceView::mouseDoubleClickEvent(QMouseEvent* event) {
  pressed_ = {-1e3, -1e3};  // Its release is no click.
  last_ = event->position();
  if (event->button() == Qt::LeftButton) doubleClicked();
}

void SurfaceView::wheelEvent(QWheelEvent* event) {
  scene_->zoom(std::exp2(0.25 * event->angleDelta().y() / kWheelNotch));
  cameraMoved();
}

}  // namespace isofront::ui
