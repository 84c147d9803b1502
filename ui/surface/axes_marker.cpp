#include "ui/surface/axes_marker.h"

#include <QPainter>

#include "ui/common/theme.h"
#include "ui/surface/scene.h"

namespace isofront::ui {

AxesMarker::AxesMarker(const Scene& scene, const Document& document, QWidget* parent)
    : QWidget(parent), scene_(scene), document_(document) {
  setObjectName("axes");
  setAttribute(Qt::WA_TransparentForMouseEvents);
  setFixedSize(84, 84);
}

std::vector<AxesMarker::Tip> AxesMarker::tips() const {
  const Geometry& geometry = document_.geometry();
  std::vector<Tip> found;
  for (int axis = 0; axis < 3; ++axis) {
    std::array<double, 3> direction{};
    for (int row = 0; row < 3; ++row) {
      direction[row] = geometry.orientationKnown ? row == axis : geometry.direction[3 * row + axis];
    }
    const auto [x, y, near] = scene_.onScreen(direction);
    found.push_back({QChar((geometry.orientationKnown ? "LPS" : "ijk")[axis]), {x, y}, near, axis});
    if (geometry.orientationKnown) found.push_back({QChar("RAI"[axis]), {-x, -y}, -near, axis});
  }
  std::ranges::sort(found, {}, &Tip::nearness);
  return found;
}

void AxesMarker::paintEvent(QPaintEvent* /*event*/) {
  constexpr double kArm = 29;
  constexpr double kDot = 8;
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  QFont small = font();
  small.setPixelSize(10);
  small.setBold(true);
  painter.setFont(small);
  const QPointF middle = QRectF(rect()).center();
  for (const Tip& tip : tips()) {
    const bool near = tip.nearness > -0.01;
    const QPointF end = middle + kArm * tip.direction;
    painter.setPen(QPen(QColor(near ? colour::kFaint : colour::kLine), 1.25));
    painter.drawLine(middle, end);
    painter.setBrush(QColor(near ? colour::kLine : colour::kField));
    painter.drawEllipse(end, kDot, kDot);
    painter.setPen(near ? colour::kText : colour::kMuted);
    painter.drawText(QRectF(end.x() - kDot, end.y() - kDot, 2 * kDot, 2 * kDot), Qt::AlignCenter, tip.letter);
  }
}

}  // namespace isofront::ui
