#pragma once

#include <QTimer>
#include <QWidget>

#include "ui/slices/annotations.h"
#include "ui/slices/layers.h"

namespace isofront::ui {

/// One slice through the crosshair. The left button uses the tool, the right zooms, the middle pans, and the
/// wheel changes the slice. The view under the hand is redrawn at once, and the others catch up.
class SliceView : public QWidget {
 public:
  /// `number` picks one of slicePlanes(). The view is blank where there are fewer.
  SliceView(Session& session, std::size_t number);

  [[nodiscard]] SliceFrame frame() const;
  /// Whether the view fits its own slice, or takes the scale that fits all three.
  void setAlone(bool alone);
  void stepSlices(std::int64_t steps);
  /// For when what a layer shows has changed. Annotations only need update().
  void updateLayers();

  /// From the bottom up.
  std::vector<SliceLayer> layers{paintImage,  paintFiltered, paintLayers, paintTint,
                                 paintLabels, paintParts,    paintFront,  paintBarrier};
  std::vector<SliceAnnotation> annotations{drawCrosshair, drawBox,     drawSeeds,   drawRulers,
                                           drawDivider,   drawLetters, drawScaleBar};
  Signal<> doubleClicked;
  Signal<> painted;

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  [[nodiscard]] Pointer pointerOf(const QMouseEvent& event) const;
  [[nodiscard]] bool onDivider(const QPointF& place) const;
  void compose(const SliceFrame& shown);
  void refresh();
  void takeHand();
  [[nodiscard]] std::optional<SketchKey> sketchKeyOf(const QKeyEvent& event) const;

  Session& session_;
  std::size_t number_;
  std::vector<SlicePlane> planes_;
  bool alone_ = false;

  QTimer catchUp_;  ///< Runs while the view under the hand has its turn.
  QImage picture_;
  std::vector<float> scratch_;
  std::optional<std::int64_t> composedSlice_;  ///< Nothing while the picture is out of date.

  QPointF pressed_;
  QPointF last_;
  ContinuousIndex anchor_;  ///< Under the pointer at the press.
  int wheelTravel_ = 0;
  bool holdsDivider_ = false;
  SparseMask barrier_;  ///< As it was composed.
};

}  // namespace isofront::ui
