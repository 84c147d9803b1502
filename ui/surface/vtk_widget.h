#pragma once

#include <vtkSmartPointer.h>

#include <QOpenGLWidget>
#include <functional>

class vtkGenericOpenGLRenderWindow;
class vtkRenderer;

namespace isofront::ui {

/// Shows a VTK renderer. VTK's own widget is of no use where it was built for Qt 5, as in Debian.
class VtkWidget : public QOpenGLWidget {
 public:
  /// `rendered` gets the seconds that each new picture took.
  VtkWidget(vtkRenderer* renderer, std::function<void(double)> rendered);
  ~VtkWidget() override;

  /// Asks for a new picture. A plain update() shows the last one again, at little cost.
  void redraw();

 protected:
  void initializeGL() override;
  void paintGL() override;

 private:
  void releaseContext();

  vtkSmartPointer<vtkGenericOpenGLRenderWindow> window_;
  std::function<void(double)> rendered_;
  QSize pictureSize_;  ///< Invalid while the picture is out of date.
};

}  // namespace isofront::ui
