#pragma once

#include <QPolygonF>
#include <QWidget>

namespace isofront::ui {

/// Shows the polygon that is being drawn on the 3D view.
class LassoOverlay : public QWidget {
 public:
  explicit LassoOverlay(QWidget* parent);

  [[nodiscard]] bool drawing() const { return !corners_.isEmpty(); }
  void add(const QPointF& corner);
  /// Ends the drawing.
  QPolygonF take();

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QPolygonF corners_;
};

}  // namespace isofront::ui
