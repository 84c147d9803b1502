#include "ui/panels/histogram_view.h"

#include <QMouseEvent>
#include <QPainter>
#include <cmath>

#include "ui/common/listen.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/panels/parameter_control.h"

namespace isofront::ui {
namespace {

/// Scaled to the tall bins rather than the tallest, which is mostly the background.
QPolygonF histogramOutline(const std::vector<double>& counts, const QRectF& area) {
  std::vector<double> sorted = counts;
  std::ranges::sort(sorted, std::greater());
  const double top =
      sorted.empty() ? 1 : std::max({1.0, 1.15 * sorted[sorted.size() / 25], sorted.front() / 1e4});
  QPolygonF outline{area.bottomLeft()};
  for (std::size_t bin = 0; bin < counts.size(); ++bin) {
    const double y = area.bottom() - area.height() * std::sqrt(std::min(counts[bin] / top, 1.0));
    if (bin == 0) outline << QPointF(area.left(), y);
    outline << QPointF(area.left() + area.width() * (bin + 0.5) / counts.size(), y);
    if (bin + 1 == counts.size()) outline << QPointF(area.right(), y);
  }
  return outline << area.bottomRight();
}

}  // namespace

HistogramView::HistogramView(Session& session) : session_(session) {
  setObjectName("histogram");
  setFixedHeight(92);
  setMouseTracking(true);
  setToolTip(
      tooltipText("Drag a threshold, or both by their middle. The dashed line is the front's speed. "
                  "The wheel zooms; a double click shows all."));
  follow(this, {&session.filtering.fedChanged}, [this] { showAll(); });
  follow(this, {&session.segmenter.changed, &session.view.crosshairMoved}, [this] { update(); });
}

QRectF HistogramView::plot() const {
  return QRectF(rect()).adjusted(7, 8, -7, -17);
}

double HistogramView::placeOf(double value) const {
  return plot().left() + plot().width() * std::clamp((value - shown_.low) / shown_.width(), -100.0, 100.0);
}

double HistogramView::valueAt(double x) const {
  return shown_.low + shown_.width() * std::clamp((x - plot().left()) / plot().width(), 0.0, 1.0);
}

std::optional<IntensityRange> HistogramView::thresholds() const {
  const Parameters values = session_.segmenter.parametersInForce();
  if (!values.isSet(setting::kLower) && !values.isSet(setting::kUpper)) return {};
  return IntensityRange{values.find(setting::kLower).value_or(shown_.low),
                        values.find(setting::kUpper).value_or(shown_.high)};
}

void HistogramView::showAll() {
  shown_ = session_.filtering.solverScan().intensities.usualRange();
  update();
}

void HistogramView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(QColor(colour::kField));
  painter.drawRoundedRect(rect(), 5, 5);
  if (!session_.document.isOpen()) return;

  const QRectF area = plot();
  const QPolygonF outline =
      histogramOutline(session_.filtering.solverScan().intensities.histogram(shown_, 128), area);
  painter.setBrush(QColor(colour::kLine));
  painter.drawPolygon(outline);
  if (const auto range = thresholds()) {
    painter.setClipRect(QRectF(QPointF(placeOf(range->low), 0), QPointF(placeOf(range->high), height())));
    painter.fillRect(area, translucent(colour::kAccent, 22));
    painter.setBrush(translucent(colour::kAccent, 130));
    painter.drawPolygon(outline);
    painter.setClipping(false);
    drawThresholds(painter, *range);
  }

  const Index& crosshair = session_.view.crosshair();
  const double value = session_.document.geometry().contains(crosshair)
                           ? session_.filtering.solverScan().image.at(crosshair)
                           : NAN;
  if (std::isfinite(value)) {
    const QPointF tip(placeOf(value), area.bottom() - 4);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(colour::kSeed));
    painter.drawPolygon(QPolygonF{tip, tip + QPointF(3.5, 6), tip + QPointF(-3.5, 6)});
  }
  QFont small = font();
  small.setPixelSize(10);
  painter.setFont(small);
  painter.setPen(colour::kMuted);
  const QRectF captions(area.left(), area.bottom(), area.width(), 16);
  painter.drawText(captions, Qt::AlignLeft | Qt::AlignVCenter, numberText(shown_.low));
  painter.drawText(captions, Qt::AlignRight | Qt::AlignVCenter, numberText(shown_.high));
}

void HistogramView::drawThresholds(QPainter& painter, const IntensityRange& range) const {
  const QRectF area = plot();
  painter.setPen(QPen(translucent(colour::kText, 130), 1, Qt::DashLine));
  painter.drawPolyline(QPolygonF{{placeOf(range.low), area.bottom()},
                                 {placeOf(range.middle()), area.top() + 8},
                                 {placeOf(range.high), area.bottom()}});
  for (const double value : {range.low, range.high}) {
    const double x = placeOf(std::clamp(value, shown_.low, shown_.high));
    painter.setPen(QPen(QColor(colour::kAccent), 1.5));
    painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()));
    painter.setBrush(QColor(colour::kText));
    painter.setPen(Qt::NoPen);
    painter.drawRoundedRect(QRectF(x - 3, area.top() - 4, 6, 14), 2, 2);
  }
}

HistogramView::Grip HistogramView::gripAt(double x) const {
  constexpr double kGripPixels = 7;
  const IntensityRange range = thresholds().value_or(shown_);
  const double lower = placeOf(std::max(range.low, shown_.low));
  const double upper = placeOf(std::min(range.high, shown_.high));
  if (thresholds() && x > lower + kGripPixels && x < upper - kGripPixels) return Grip::Both;
  return x < (lower + upper) / 2 ? Grip::Lower : Grip::Upper;
}

void HistogramView::dragTo(double x) {
  const bool whole = session_.filtering.solverScan().intensities.whole() && shown_.width() > 8;
  const double gap = whole ? 1 : shown_.width() / 100;
  const auto rounded = [&](double value) { return roundWithin(value, shown_.width(), whole); };
  IntensityRange range = before_;
  if (grip_ == Grip::Both) {
    const double shift = rounded(valueAt(x) - pressedValue_);
    range = {range.low + shift, range.high + shift};
  } else if (grip_ == Grip::Lower) {
    range.low = rounded(std::min(valueAt(x), range.high - gap));
  } else {
    range.high = rounded(std::max(valueAt(x), range.low + gap));
  }
  const auto allowed = [](double value) {
    return std::clamp(value, setting::kLower.minimum, setting::kUpper.maximum);
  };
  Parameters values = session_.segmenter.parameters();
  session_.segmenter.setParameters(
      values.set(setting::kLower, allowed(range.low)).set(setting::kUpper, allowed(range.high)));
}

void HistogramView::mousePressEvent(QMouseEvent* event) {
  grip_ = gripAt(event->position().x());
  before_ = thresholds().value_or(shown_);
  pressedValue_ = valueAt(event->position().x());
}

void HistogramView::mouseMoveEvent(QMouseEvent* event) {
  if (event->buttons() & Qt::LeftButton) return dragTo(event->position().x());
  setCursor(gripAt(event->position().x()) == Grip::Both ? Qt::OpenHandCursor : Qt::SizeHorCursor);
}

void HistogramView::mouseDoubleClickEvent(QMouseEvent* event) {
  showAll();
  mousePressEvent(event);
}

void HistogramView::wheelEvent(QWheelEvent* event) {
  const IntensityRange all = session_.filtering.solverScan().intensities.usualRange();
  const double anchor = valueAt(event->position().x());
  const double factor = std::exp2(-0.4 * event->angleDelta().y() / kWheelNotch);
  const IntensityRange next{std::max(all.low, anchor + (shown_.low - anchor) * factor),
                            std::min(all.high, anchor + (shown_.high - anchor) * factor)};
  if (next.width() > all.width() / 1000) shown_ = next;
  update();
}

}  // namespace isofront::ui
