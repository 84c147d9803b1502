#pragma once

#include <QWidget>

#include "core/document/session.h"

namespace isofront::ui {

/// The image's histogram with the two thresholds and the speed that follows from them. Either threshold can
/// be dragged, or both by their middle. The wheel zooms, and a double click shows all again.
class HistogramView : public QWidget {
 public:
  explicit HistogramView(Session& session);

  /// Where a value lies, in pixels.
  [[nodiscard]] double placeOf(double value) const;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  enum class Grip { Lower, Upper, Both };
  [[nodiscard]] QRectF plot() const;
  [[nodiscard]] double valueAt(double x) const;
  [[nodiscard]] std::optional<IntensityRange> thresholds() const;
  [[nodiscard]] Grip gripAt(double x) const;
  void showAll();
  void dragTo(double x);
  void drawThresholds(QPainter& painter, const IntensityRange& range) const;

  Session& session_;
  IntensityRange shown_;
  Grip grip_ = Grip::Lower;
  IntensityRange before_;
  double pressedValue_ = 0;
};

}  // namespace isofront::ui
