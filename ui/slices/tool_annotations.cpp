#include "ui/common/theme.h"
#include "ui/common/wording.h"
#include "ui/slices/annotations.h"

namespace isofront::ui {
namespace {

/// Draws twice, so that a dark rim sets the line off from any image.
void drawRimmed(QPainter& painter, QRgb ink, const std::function<void()>& draw) {
  painter.setBrush(Qt::NoBrush);
  painter.setPen(QPen(translucent(colour::kCanvas, 150), 3.25));
  draw();
  painter.setPen(QPen(QColor(ink), 1.25));
  draw();
}

void drawHandle(QPainter& painter, const QPointF& place, QRgb fill, double radius) {
  painter.setPen(QPen(translucent(colour::kCanvas, 220), 1));
  painter.setBrush(QColor(fill));
  painter.drawEllipse(place, radius, radius);
}

void drawOutline(QPolygonF corners, QRgb ink, const std::optional<QPointF>& pointer, QPainter& painter) {
  constexpr double kLeastGap = 12;  // The corners of a freehand line are too dense for handles.
  drawRimmed(painter, ink, [&] { painter.drawPolyline(corners); });
  painter.setPen(QPen(QColor(ink), 1, Qt::DashLine));
  painter.drawPolyline(QPolygonF{corners.back(), pointer.value_or(corners.back()), corners.front()});
  for (qsizetype corner = 1; corner < corners.size(); ++corner) {
    if (QLineF(corners[corner - 1], corners[corner]).length() > kLeastGap)
      drawHandle(painter, corners[corner], colour::kText, 3);
  }
  drawHandle(painter, corners.front(), ink, 4.5);
}

/// Faint in the slices that do not hold it.
void drawKeepMark(const QPointF& place, bool inSlice, QPainter& painter) {
  painter.setOpacity(inSlice ? 1 : 0.45);
  drawHandle(painter, place, colour::kText, 8);
  painter.setPen(QPen(QColor(colour::kPanel), 1.8));
  painter.drawPolyline(QPolygonF{place + QPointF(-3.5, 0), place + QPointF(-1, 3), place + QPointF(4, -3)});
  painter.setOpacity(1);
}

}  // namespace

void drawRulers(const Session& session, const SliceFrame& frame, QPainter& painter) {
  painter.setRenderHint(QPainter::Antialiasing);
  for (const Ruler& ruler : session.measuring.rulers()) {
    const ContinuousIndex first = frame.geometry.toIndex(ruler.ends[0]);
    if (ruler.sliceAxis != frame.plane.normal || nearestVoxel(first)[ruler.sliceAxis] != frame.slice)
      continue;
    const QLineF line(frame.toScreen(first), frame.toScreen(frame.geometry.toIndex(ruler.ends[1])));
    drawRimmed(painter, colour::kSeed, [&] { painter.drawLine(line); });
    for (const QPointF& end : {line.p1(), line.p2()}) drawHandle(painter, end, colour::kSeed, 3);
    const QString words = numberText(ruler.length(), 3) + " " + text(frame.geometry.lengthUnit());
    const QPointF end = line.dx() >= 0 ? line.p2() : line.p1();
    QRectF area(end + QPointF(8, -9), QSizeF(painter.fontMetrics().horizontalAdvance(words) + 10, 18));
    area.moveRight(std::min(area.right(), frame.size.width()));
    painter.setPen(Qt::NoPen);
    painter.setBrush(translucent(colour::kPanel, 215));
    painter.drawRoundedRect(area, 4, 4);
    painter.setPen(colour::kText);
    painter.drawText(area, Qt::AlignCenter, words);
  }
}

void drawTool(const Session& session, const SliceFrame& frame, const std::optional<QPointF>& pointer,
              QPainter& painter) {
  const Tool& tool = session.tools.current();
  const QRgb ink = tool.description().task == Tool::Task::Painting
                       ? toRgb(session.document.currentLabel().style.colour)
                       : colour::kBarrier;
  painter.setRenderHint(QPainter::Antialiasing);
  if (const double radius = tool.brushRadius() * frame.scale; radius > 0 && pointer)
    drawRimmed(painter, ink, [&] { painter.drawEllipse(*pointer, radius, radius); });

  const Sketch sketch = tool.sketch();
  QPolygonF corners;
  for (const Point& point : sketch.points) {
    const ContinuousIndex position = frame.geometry.toIndex(point);
    corners << frame.toScreen(position);
    if (sketch.sliceAxis == Sketch::kMark)
      drawKeepMark(corners.back(), nearestVoxel(position)[frame.plane.normal] == frame.slice, painter);
  }
  if (sketch.sliceAxis == frame.plane.normal && !corners.isEmpty())
    drawOutline(corners, ink, pointer, painter);
}

bool followsPointer(const Tool& tool) {
  const Sketch sketch = tool.sketch();
  return tool.brushRadius() > 0 || (!sketch.points.empty() && sketch.sliceAxis != Sketch::kMark);
}

}  // namespace isofront::ui
