#pragma once

#include <vtkSmartPointer.h>

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QWidget>
#include <functional>

class vtkGenericOpenGLRenderWindow;
class vtkRenderer;

namespace isofront::ui {

/// Shows a VTK renderer. VTK's own widget is of no use where it was built for Qt 5, as in Debian.
///
/// It draws off the screen and reads the picture back. With a QOpenGLWidget in it, Qt would pass the whole
/// window through OpenGL at each repaint of any part, which in software takes longer than composing a slice.
class VtkWidget : public QWidget {
 public:
  /// `rendered` gets the seconds that each new picture took.
  VtkWidget(vtkRenderer* renderer, std::function<void(double)> rendered);
  ~VtkWidget() override;

  /// Asks for a new picture. A plain update() shows the last one again, at little cost.
  void redraw();

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void makeCurrent();
  [[nodiscard]] bool prepare();
  [[nodiscard]] QImage render(const QSize& pixels);

  QOffscreenSurface surface_;
  QOpenGLContext context_;
  vtkSmartPointer<vtkGenericOpenGLRenderWindow> window_;
  std::function<void(double)> rendered_;
  QImage picture_;     ///< Null without OpenGL.
  QSize pictureSize_;  ///< Invalid while the picture is out of date.
};

}  // namespace isofront::ui
