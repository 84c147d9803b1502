#include "ui/view_grid.h"

#include <QGridLayout>

#include "ui/commands/scene_commands.h"
#include "ui/common/listen.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/slices/slice_view.h"
#include "ui/surface/surface_view.h"

namespace isofront::ui {

ViewGrid::ViewGrid(Session& session) : session_(session), grid_(box<QGridLayout>(this, {1, 1, 1, 1}, 1)) {
  setObjectName("views");
  setAttribute(Qt::WA_StyledBackground);
  addSlicePane(0, 0);  // As in ITK-SNAP.
  addSlicePane(1, 1);
  addSurfacePane(2);
  addSlicePane(2, 3);
  follow(this, {&session.document.scanChanged}, [this] { arrange(); });
}

void ViewGrid::addSlicePane(std::size_t number, int place) {
  auto* view = new SliceView(session_, number);
  QLabel* name = plainLabel({}, "heading");
  QLabel* count = plainLabel({}, "muted");
  QSlider* slices = slider(0, [view](int slice) { view->stepSlices(slice - view->frame().slice); });
  slices->setProperty("role", "quiet");
  slices->setAccessibleName("Slice");
  name->setFixedWidth(60);
  count->setFixedSize(72, 18);
  count->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  auto* heading = box<QHBoxLayout>(nullptr, {0, 0, 6, 0}, 4);
  heading->addWidget(name);
  heading->addWidget(slices, 1);
  heading->addStretch();
  heading->addWidget(count);
  addPane(place, heading, view, [this] { session_.view.fit(); });
  panes_[place].slices = view;

  listen(this, view->doubleClicked, [this, place] { toggleMaximised(place); });
  follow(this, {&session_.view.crosshairMoved}, [=] {
    const SliceFrame frame = view->frame();
    const int last = static_cast<int>(frame.geometry.size[frame.plane.normal] - 1);
    const QSignalBlocker quiet(slices);
    name->setText(text(frame.plane.name));
    slices->setMaximum(last);
    slices->setVisible(last > 0);
    showValue(slices, static_cast<int>(frame.slice));
    count->setText(last > 0 ? QString("%1 / %2").arg(frame.slice).arg(last) : "");
  });
}

void ViewGrid::addSurfacePane(int place) {
  auto* view = new SurfaceView(session_);
  auto* heading = box<QHBoxLayout>(nullptr, {}, 0);
  heading->addWidget(plainLabel("3D", "heading"), 1);
  heading->addWidget(makeSceneButton(session_));
  addPane(place, heading, view, [view] { view->fit(); });
  listen(this, view->doubleClicked, [this, place] { toggleMaximised(place); });
}

std::array<SliceView*, 3> ViewGrid::sliceViews() const {
  return {panes_[0].slices, panes_[1].slices, panes_[3].slices};
}

void ViewGrid::addGuest(const QString& title, QWidget* view) {
  auto* heading = box<QHBoxLayout>(nullptr, {}, 0);
  heading->addWidget(plainLabel(title, "heading"), 1);
  addPane(kGuest, heading, view, [this] { panes_[2].frame->findChild<QToolButton*>("fit")->click(); });
  arrange();
}

void ViewGrid::showGuest(bool shown) {
  guestShown_ = shown;
  if (shown || maximised_ == kGuest) maximised_.reset();
  arrange();
}

void ViewGrid::addPane(int place, QLayout* heading, QWidget* view, const std::function<void()>& fit) {
  Pane& pane = panes_[place];
  pane.maximise =
      iconButton("maximise", "Maximise, and back (double click)", [this, place] { toggleMaximised(place); });
  auto* top = box<QHBoxLayout>(nullptr, {10, 1, 3, 1}, 0);
  top->addLayout(heading, 1);
  for (QToolButton* button : {iconButton("fit", "Zoom to fit", fit), pane.maximise}) {
    button->setIconSize({14, 14});
    top->addWidget(button);
  }
  pane.frame = new QWidget;
  pane.frame->setProperty("role", "pane");
  pane.frame->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  pane.frame->setMinimumSize(240, 150);
  auto* rows = box<QVBoxLayout>(pane.frame, {}, 0);
  rows->addLayout(top);
  rows->addWidget(view, 1);
  const int cell = std::min(place, 3);
  grid_->addWidget(pane.frame, cell / 2, cell % 2);
}

void ViewGrid::toggleMaximised(int place) {
  if (session_.document.geometry().is2d()) return;
  maximised_ = maximised_ ? std::nullopt : std::optional(place);
  arrange();
}

void ViewGrid::arrange() {
  const bool flat = session_.document.isOpen() && session_.document.geometry().is2d();
  const std::optional<int> alone = flat ? 0 : maximised_;
  for (int place = 0; place <= kGuest && panes_[place].frame; ++place) {
    const Pane& pane = panes_[place];
    pane.frame->setVisible(alone ? *alone == place : place != (guestShown_ ? 3 : kGuest));
    pane.maximise->setVisible(!flat);
    pane.maximise->setIcon(icon(alone ? "restore" : "maximise"));
    if (pane.slices) pane.slices->setAlone(alone.has_value());
  }
  const int cell = std::min(alone.value_or(0), 3);
  for (const int line : {0, 1}) {
    grid_->setRowStretch(line, !alone || cell / 2 == line ? 1 : 0);
    grid_->setColumnStretch(line, !alone || cell % 2 == line ? 1 : 0);
  }
}

}  // namespace isofront::ui
