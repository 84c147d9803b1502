#include "ui/slices/annotations.h"

#include <cmath>

#include "ui/common/theme.h"
#include "ui/common/wording.h"
#include "ui/slices/divider.h"

namespace isofront::ui {
namespace {

/// With a dark rim, to be legible on any image.
void drawRimmedText(QPainter& painter, const QRectF& area, int alignment, const QString& words) {
  painter.setPen(translucent(colour::kCanvas, 170));
  for (const QPointF shift : {QPointF(1, 1), QPointF(-1, -1), QPointF(1, -1), QPointF(-1, 1)}) {
    painter.drawText(area.translated(shift), alignment, words);
  }
  painter.setPen(colour::kText);
  painter.drawText(area, alignment, words);
}

/// The largest of 1, 2 and 5 times a power of ten that is no more than `limit`.
double roundLength(double limit) {
  const double power = std::pow(10, std::floor(std::log10(limit)));
  return power * (limit >= 5 * power ? 5 : limit >= 2 * power ? 2 : 1);
}

/// Lines end this far from a view's edges, clear of the letters.
double letterMargin(const SliceFrame& frame) {
  return frame.plane.letters[0].empty() ? 0 : 26;
}

void drawBalls(const std::vector<Seed>& seeds, QRgb fill, const SliceFrame& frame, QPainter& painter) {
  const int normal = frame.plane.normal;
  painter.setBrush(QColor(fill));
  for (const Seed& seed : seeds) {
    const double radius = radiusOf(seed, frame.geometry);
    const double away =
        static_cast<double>(seed.centre[normal] - frame.slice) * frame.geometry.spacing[normal];
    if (std::abs(away) >= radius) continue;
    const double shown = std::max(4.0, radius * frame.scale) * std::sqrt(1 - std::pow(away / radius, 2));
    const QPointF centre = frame.toScreen(toContinuous(seed.centre));
    painter.drawEllipse(centre, shown, shown);
    const QPointF arm(0.55 * shown, 0);  // A minus sign, so that colour is not the only difference.
    if (fill == colour::kBarrier) painter.drawLine(centre - arm, centre + arm);
  }
}

}  // namespace

void drawCrosshair(const Session& session, const SliceFrame& frame, QPainter& painter) {
  constexpr double kGap = 9;
  const QPointF place = frame.toScreen(toContinuous(session.view.crosshair()));
  const auto snap = [&](double at) { return std::floor(at * frame.pixelRatio) / frame.pixelRatio; };
  const double x = snap(place.x());
  const double y = snap(place.y());
  const double width = std::floor(frame.pixelRatio) / frame.pixelRatio;
  const QColor ink = translucent(colour::kSeed, 105);
  const double margin = letterMargin(frame);
  const auto draw = [&](const QRectF& line) {
    if (line.isValid()) painter.fillRect(line, ink);
  };
  draw({margin, y, x - kGap - margin, width});
  draw({x + kGap + width, y, frame.size.width() - margin - x - kGap, width});
  draw({x, margin, width, y - kGap - margin});
  draw({x, y + kGap + width, width, frame.size.height() - margin - y - kGap});
}

void drawSeeds(const Session& session, const SliceFrame& frame, QPainter& painter) {
  if (!session.view.appearance().overlaysVisible) return;
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(translucent(colour::kCanvas, 220), 1.25));
  drawBalls(session.segmenter.setup().seeds, colour::kSeed, frame, painter);
  drawBalls(session.segmenter.setup().outside, colour::kBarrier, frame, painter);
}

void drawBox(const Session& session, const SliceFrame& frame, QPainter& painter) {
  const auto& region = session.segmenter.setup().box;
  if (!region || !session.view.appearance().overlaysVisible) return;
  const auto corner = [&](const Index& voxel) {
    const ContinuousIndex centre = toContinuous(voxel);
    return frame.toScreen({centre[0] - 0.5, centre[1] - 0.5, centre[2] - 0.5});
  };
  const int normal = frame.plane.normal;
  const bool cut = frame.slice >= region->begin[normal] && frame.slice < region->end[normal];
  const QRectF outline = QRectF(corner(region->begin), corner(region->end)).normalized();
  painter.setPen(QPen(translucent(colour::kCanvas, cut ? 150 : 0), 3));
  painter.drawRect(outline);
  painter.setPen(QPen(QColor(colour::kText), 1, cut ? Qt::SolidLine : Qt::DotLine));
  painter.drawRect(outline);
}

void drawDivider(const Session& session, const SliceFrame& frame, QPainter& painter) {
  if (session.filtering.splitting()) drawDividerAt(session.filtering.view().split, frame, painter);
}

void drawDividerAt(double split, const SliceFrame& frame, QPainter& painter) {
  const double x = std::round(split * frame.size.width());
  const double y = 52;  // Below the readout in the corner. Notices cover the bottom of the view.
  const double margin = letterMargin(frame);
  painter.fillRect(QRectF(x - 1, margin, 2, frame.size.height() - 2 * margin), colour::kText);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(translucent(colour::kPanel, 225));
  painter.drawRoundedRect(QRectF(x - 62, y - 10, 124, 20), 10, 10);
  painter.setPen(colour::kText);
  painter.drawText(QRectF(x - 62, y - 10, 56, 20), Qt::AlignCenter, "Before");
  painter.drawText(QRectF(x + 6, y - 10, 56, 20), Qt::AlignCenter, "After");
  painter.setPen(QColor(colour::kPanel));
  painter.setBrush(QColor(colour::kText));
  painter.drawRoundedRect(QRectF(x - 6, y - 12, 12, 24), 5, 5);
  for (const double ridge : {x - 1.5, x + 1.5})
    painter.drawLine(QPointF(ridge, y - 5), QPointF(ridge, y + 5));
}

void drawLetters(const Session& /*session*/, const SliceFrame& frame, QPainter& painter) {
  constexpr std::array<int, 4> kSides{Qt::AlignLeft | Qt::AlignVCenter, Qt::AlignRight | Qt::AlignVCenter,
                                      Qt::AlignTop | Qt::AlignHCenter, Qt::AlignBottom | Qt::AlignHCenter};
  QFont font = painter.font();
  font.setBold(true);
  painter.setFont(font);
  const QRectF area = QRectF({}, frame.size).adjusted(8, 5, -8, -5);
  for (std::size_t side = 0; side < kSides.size(); ++side) {
    drawRimmedText(painter, area, kSides[side], text(frame.plane.letters[side]));
  }
}

void drawScaleBar(const Session& /*session*/, const SliceFrame& frame, QPainter& painter) {
  drawScaleBarIn(text(frame.geometry.lengthUnit()), 1, frame, painter);
}

void drawScaleBarIn(const QString& unit, double factor, const SliceFrame& frame, QPainter& painter) {
  const double length = roundLength(std::min(110.0, frame.size.width() / 4) / frame.scale * factor);
  const double pixels = length / factor * frame.scale;
  const QRectF bar(frame.size.width() - 12 - pixels, frame.size.height() - 12, pixels, 2);
  QFont font = painter.font();
  font.setPixelSize(11);
  painter.setFont(font);
  const QString words =
      unit == "m" && length >= 1000 ? numberText(length / 1000) + " km" : numberText(length) + " " + unit;
  const int alignment = Qt::AlignRight | Qt::AlignBottom;
  const QRectF caption =
      painter.boundingRect(QRectF(bar.right() - 200, bar.top() - 22, 200, 20), alignment, words);
  // A rim alone would be lost in speckle.
  painter.fillRect(bar.united(caption).adjusted(-4, -1, 4, 4), translucent(colour::kCanvas, 170));
  painter.fillRect(bar, colour::kText);
  painter.setPen(colour::kText);
  painter.drawText(caption, alignment, words);
}

}  // namespace isofront::ui
