#pragma once

#include <QTimer>
#include <QWidget>
#include <map>

#include "core/document/session.h"
#include "ui/surface/detail.h"

namespace isofront::ui {

class AxesMarker;
class Backdrop;
class LassoOverlay;
class Scene;
class SurfaceBuilder;
class VtkWidget;

/// The front and the labels in 3D. The left button turns, the right zooms, the middle pans, and a click moves
/// the crosshair. While the session asks for a lasso, the left button draws it, and turns only with Ctrl.
///
/// Surfaces are meshed on a thread of their own. While anything moves they are coarsened until a frame is
/// quick, and frames are spaced by what they cost; full detail follows once all is at rest.
class SurfaceView : public QWidget {
 public:
  explicit SurfaceView(Session& session);
  ~SurfaceView() override;

  void fit();
  /// Of the picture on the screen.
  [[nodiscard]] std::int64_t triangles() const { return drawn_.triangles; }
  /// Whether the picture shows the present front and labels in full detail.
  [[nodiscard]] bool atRest() const;

  Signal<> doubleClicked;
  Signal<> painted;

 protected:
  bool event(QEvent* event) override;
  void showEvent(QShowEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  struct Level {
    std::shared_ptr<SurfaceBuilder> builder;  ///< For the mesher's thread only.
    std::int64_t content = -1;                ///< What the scene's surfaces show.
  };
  struct Picture {
    std::int64_t content = -1;
    std::int64_t stride = 1;
    bool resting = false;
    std::int64_t triangles = 0;
    std::int64_t backdrop = 0;
  };
  [[nodiscard]] bool resting() const;
  [[nodiscard]] std::int64_t wantedStride() const;
  void reset();
  void contentChanged();
  void cameraMoved();
  void proceed();
  void mesh(std::int64_t stride);
  void draw(std::int64_t stride);
  void rendered(double seconds);
  void followPose();
  void finishLasso();
  void pick(const QPointF& place);

  Session& session_;
  std::unique_ptr<Scene> scene_;
  VtkWidget* canvas_;
  AxesMarker* marker_;
  LassoOverlay* lasso_;
  std::unique_ptr<Backdrop> backdrop_;
  std::int64_t backdropChanges_ = 0;
  std::optional<CameraPose> published_;

  std::optional<Geometry> grid_;
  std::map<std::int64_t, Level> levels_;  ///< By stride.
  std::int64_t content_ = 0;              ///< Counts the changes of front and labels.
  bool meshing_ = false;
  Detail movingDetail_{0.04};
  Detail restingDetail_{1.0};
  Picture asked_;
  Picture drawn_;
  QTimer calm_;   ///< Runs until nothing has moved for a while.
  QTimer yield_;  ///< Runs while the user works in a slice view.
  QTimer pause_;  ///< Runs while the other views have their turn.

  QPointF pressed_;
  QPointF last_;
  bool cutting_ = false;  ///< Whether the gesture began as a lasso.
  Worker mesher_;
};

}  // namespace isofront::ui
