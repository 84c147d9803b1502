#include "ui/surface/lasso_overlay.h"

#include <QPainter>

#include "ui/common/theme.h"

namespace isofront::ui {

LassoOverlay::LassoOverlay(QWidget* parent) : QWidget(parent) {
  setAttribute(Qt::WA_TransparentForMouseEvents);
  hide();
}

void LassoOverlay::add(const QPointF& corner) {
  if (drawing() && (corner - corners_.back()).manhattanLength() < 3) return;
  corners_ << corner;
  setGeometry(parentWidget()->rect());
  show();
  update();
}

QPolygonF LassoOverlay::take() {
  hide();
  return std::exchange(corners_, {});
}

void LassoOverlay::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(QColor(colour::kSeed), 1.5));
  painter.setBrush(translucent(colour::kSeed, 50));
  painter.drawPolygon(corners_);
}

}  // namespace isofront::ui
