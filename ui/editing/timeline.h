#pragma once

#include <QWidget>

#include "ui/commands/segment_commands.h"

namespace isofront::ui {

/// The front's volume and time step over the steps of its run. Dragging takes the front back or forth. The
/// axis follows the square root of the step, because a structure fills early and a leak runs long.
class Timeline : public QWidget {
 public:
  explicit Timeline(Session& session);

  /// Where a step lies, in pixels.
  [[nodiscard]] double placeOf(std::int64_t step) const;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  [[nodiscard]] QRectF plot() const;
  [[nodiscard]] double lastStep() const;
  /// The highest value reaches that share of the plot's height.
  [[nodiscard]] QPolygonF curve(const Course& course, double (*value)(const SolverStatus&),
                                double height) const;
  void drawReadings(QPainter& painter, const Front& front) const;

  Segmenter& segmenter_;
  int wheelTravel_ = 0;
};

/// The timeline beside the buttons that play the run.
QWidget* makeTimelineBar(Session& session, const SegmentCommands& commands);

}  // namespace isofront::ui
