#include "ui/slices/annotations.h"

#include <cmath>

#include "ui/common/theme.h"
#include "ui/common/wording.h"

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

}  // namespace

void drawCrosshair(const Session& session, const SliceFrame& frame, QPainter& painter) {
  constexpr double kGap = 9;
  const QPointF place = frame.toScreen(toContinuous(session.view.crosshair()));
  const auto snap = [&](double at) { return std::floor(at * frame.pixelRatio) / frame.pixelRatio; };
  const double x = snap(place.x());
  const double y = snap(place.y());
  const double width = std::floor(frame.pixelRatio) / frame.pixelRatio;
  const QColor ink = translucent(colour::kSeed, 105);
  const double margin = frame.plane.letters[0].empty() ? 0 : 26;  // Clear of the letters.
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
  const int normal = frame.plane.normal;
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(translucent(colour::kCanvas, 220), 1.25));
  painter.setBrush(QColor(colour::kSeed));
  for (const Seed& seed : session.segmenter.setup().seeds) {
    const double radius = radiusOf(seed, frame.geometry);
    const double away =
        static_cast<double>(seed.centre[normal] - frame.slice) * frame.geometry.spacing[normal];
    if (std::abs(away) >= radius) continue;
    const double shown = std::max(4.0, radius * frame.scale) * std::sqrt(1 - std::pow(away / radius, 2));
    painter.drawEllipse(frame.toScreen(toContinuous(seed.centre)), shown, shown);
  }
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
  const double length = roundLength(std::min(110.0, frame.size.width() / 4) / frame.scale);
  const double pixels = length * frame.scale;
  const QRectF bar(frame.size.width() - 12 - pixels, frame.size.height() - 12, pixels, 2);
  painter.fillRect(bar.adjusted(-1, -1, 1, 1), translucent(colour::kCanvas, 170));
  painter.fillRect(bar, colour::kText);
  QFont font = painter.font();
  font.setPixelSize(11);
  painter.setFont(font);
  drawRimmedText(painter, {bar.right() - 200, bar.top() - 22, 200, 20}, Qt::AlignRight | Qt::AlignBottom,
                 numberText(length) + " " + text(frame.geometry.lengthUnit()));
}

}  // namespace isofront::ui
