#include "ui/editing/timeline.h"

#include <QComboBox>
#include <QMouseEvent>
#include <QPainter>
#include <cmath>

#include "ui/common/listen.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"

namespace isofront::ui {
namespace {

constexpr double kReadingsWidth = 168;

}  // namespace

Timeline::Timeline(Session& session) : segmenter_(session.segmenter) {
  setObjectName("timeline");
  setAccessibleName("Timeline");
  setFixedHeight(40);
  setFocusPolicy(Qt::ClickFocus);
  setToolTip(
      tooltipText("Drag back to before a leak, then accept, or change a setting and play on. "
                  "The wheel and the arrow keys move by single steps."));
  follow(this, {&segmenter_.changed}, [this] {
    setCursor(segmenter_.front() ? Qt::SizeHorCursor : Qt::ArrowCursor);
    update();
  });
}

QRectF Timeline::plot() const {
  return QRectF(rect()).adjusted(10, 5, -kReadingsWidth - 10, -4);
}

double Timeline::lastStep() const {
  const auto& front = segmenter_.front();
  return std::max(1.0, front ? static_cast<double>(front->course.lastStep()) : 0);
}

double Timeline::placeOf(std::int64_t step) const {
  return plot().left() + plot().width() * std::sqrt(std::min(static_cast<double>(step) / lastStep(), 1.0));
}

QPolygonF Timeline::curve(const Course& course, double (*value)(const SolverStatus&), double height) const {
  double top = 0;
  for (const Course::Moment& moment : course.moments()) top = std::max(top, value(moment.status));
  QPolygonF line;
  for (const Course::Moment& moment : course.moments()) {
    const double share = top > 0 ? height * value(moment.status) / top : 0;
    line << QPointF(placeOf(moment.status.steps), plot().bottom() - plot().height() * share);
  }
  return line;
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(QColor(colour::kField));
  painter.drawRoundedRect(rect(), 5, 5);
  const auto& front = segmenter_.front();
  if (!front || front->course.moments().empty()) {
    painter.setPen(colour::kFaint);
    painter.drawText(rect(), Qt::AlignCenter, "The front's growth shows here. Drag it to go back in time.");
    return;
  }
  QPolygonF volume =
      curve(front->course, [](const SolverStatus& at) { return static_cast<double>(at.voxels); }, 1);
  volume << QPointF(volume.back().x(), plot().bottom()) << plot().bottomLeft();
  const double now = placeOf(segmenter_.place());
  painter.setBrush(QColor(colour::kLine));
  painter.drawPolygon(volume);
  painter.setClipRect(QRectF(0, 0, now, height()));
  painter.setBrush(translucent(colour::kAccent, 150));
  painter.drawPolygon(volume);
  painter.setClipping(false);
  painter.setPen(QPen(translucent(colour::kSeed, 150), 1));
  painter.drawPolyline(curve(front->course, [](const SolverStatus& at) { return at.timeStep; }, 0.6).mid(1));
  painter.setPen(Qt::NoPen);
  painter.setBrush(QColor(colour::kText));
  painter.drawRoundedRect(QRectF(now - 2, 2, 4, height() - 4), 2, 2);
  drawReadings(painter, *front);
}

/// They double as the legend.
void Timeline::drawReadings(QPainter& painter, const Front& front) const {
  const Geometry& grid = front.snapshot.geometry();
  QFont small = font();
  small.setPixelSize(11);
  painter.setFont(small);
  QRectF line(width() - kReadingsWidth + 4, 3, kReadingsWidth - 14, 17);
  const auto draw = [&](QRgb ink, const QString& caption, const QString& value) {
    painter.setPen(ink);
    painter.drawText(line, Qt::AlignLeft | Qt::AlignVCenter, caption);
    painter.setPen(colour::kText);
    painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter, value);
    line.translate(0, line.height());
  };
  draw(colour::kAccent, grid.is2d() ? "Area" : "Volume", volumeText(front.status.voxels, grid));
  draw(colour::kSeed, "Time step", numberText(front.status.timeStep, 3) + " " + text(grid.lengthUnit()));
}

void Timeline::mousePressEvent(QMouseEvent* event) {
  if (event->position().x() < width() - kReadingsWidth) mouseMoveEvent(event);
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
  const double share = std::clamp((event->position().x() - plot().left()) / plot().width(), 0.0, 1.0);
  const std::int64_t step = std::llround(share * share * lastStep());
  if (event->buttons() & Qt::LeftButton && step != segmenter_.place()) segmenter_.seek(step);
}

void Timeline::wheelEvent(QWheelEvent* event) {
  wheelTravel_ += event->angleDelta().y();
  if (const int notches = wheelTravel_ / kWheelNotch) segmenter_.seek(segmenter_.place() + notches);
  wheelTravel_ %= kWheelNotch;
}

void Timeline::keyPressEvent(QKeyEvent* event) {
  if (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right) return QWidget::keyPressEvent(event);
  const int steps = event->modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1;
  segmenter_.seek(segmenter_.place() + (event->key() == Qt::Key_Left ? -steps : steps));
}

QWidget* makeTimelineBar(Session& session, const SegmentCommands& commands) {
  auto* bar = new QWidget;
  bar->setObjectName("timelineBar");
  auto* row = box<QHBoxLayout>(bar, {2, 5, 0, 3}, 2);
  for (QAction* action : {commands.rewind, commands.play, commands.step})
    row->addWidget(actionButton(action));
  auto* pace = new QComboBox;
  pace->setObjectName("pace");
  pace->setToolTip("The steps for each frame of the animation");
  for (const int steps : {1, 4, 16, 64}) pace->addItem(QString("%1×").arg(steps), steps);
  QObject::connect(pace, &QComboBox::activated, pace,
                   [&session, pace] { session.segmenter.setStepsPerFrame(pace->currentData().toInt()); });
  follow(pace, {&session.segmenter.changed}, [&session, pace] {
    pace->setCurrentIndex(pace->findData(static_cast<int>(session.segmenter.stepsPerFrame())));
  });
  row->addWidget(pace);
  row->addSpacing(6);
  row->addWidget(new Timeline(session), 1);
  return bar;
}

}  // namespace isofront::ui
