#pragma once

#include <QPointF>
#include <QSizeF>

#include "core/document/scene_state.h"
#include "ui/surface/surface_builder.h"

class vtkActor;
class vtkRenderer;

namespace isofront::ui {

/// The actors and the camera of the 3D view. Screen positions run from 0 to 1, rightwards and downwards.
class Scene {
 public:
  Scene();
  ~Scene();
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  [[nodiscard]] vtkRenderer* renderer() const { return renderer_; }
  /// Leaves only the outline of a new grid, seen from the front, the left and above.
  void reset(const Geometry& geometry);
  /// Replaces the surfaces of one stride.
  void setSurfaces(std::int64_t stride, const Surfaces& surfaces, const LabelSet& styles);
  /// Shows the surfaces of one stride only, and returns the number of their triangles.
  std::int64_t show(std::int64_t stride, bool smoothEdges, bool translucent);

  /// Frames the shown surfaces, or the grid if there are none.
  void fit();
  void orbit(const QPointF& degrees);
  /// In heights of the view.
  void pan(const QPointF& shift);
  void zoom(double factor);
  [[nodiscard]] CameraPose pose() const;
  void setPose(const CameraPose& pose);

  /// How a physical direction appears: rightwards, downwards and towards the viewer.
  [[nodiscard]] std::array<double, 3> onScreen(const std::array<double, 3>& direction) const;
  /// Where the line of sight through a screen position enters and leaves the scene.
  [[nodiscard]] std::array<Point, 2> sightLine(const QPointF& position) const;

 private:
  /// Well outside the grid, wherever the camera looks.
  [[nodiscard]] double cameraDistance() const;

  vtkSmartPointer<vtkRenderer> renderer_;
  vtkSmartPointer<vtkActor> outline_;
  Geometry geometry_;
  std::map<std::pair<std::int64_t, std::int32_t>, vtkSmartPointer<vtkActor>>
      actors_;  ///< By stride and label.
};

}  // namespace isofront::ui
