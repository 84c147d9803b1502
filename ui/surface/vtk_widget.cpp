#include "ui/surface/vtk_widget.h"

#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkOpenGLState.h>
#include <vtkRenderer.h>

#include <QOpenGLContext>
#include <QOpenGLFunctions>

#include "core/base/stopwatch.h"

namespace isofront::ui {

VtkWidget::VtkWidget(vtkRenderer* renderer, std::function<void(double)> rendered)
    : window_(vtkSmartPointer<vtkGenericOpenGLRenderWindow>::New()), rendered_(std::move(rendered)) {
  window_->SetMultiSamples(0);
  window_->SetFrameBlitModeToNoBlit();
  window_->SetReadyForRendering(false);
  window_->AddRenderer(renderer);
}

VtkWidget::~VtkWidget() {
  if (context()) disconnect(context(), nullptr, this, nullptr);
  releaseContext();
}

void VtkWidget::redraw() {
  pictureSize_ = {};
  update();
}

void VtkWidget::initializeGL() {
  connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, [this] { releaseContext(); });
  window_->SetIsCurrent(true);
  window_->OpenGLInit();
  window_->SetReadyForRendering(true);
  pictureSize_ = {};
}

void VtkWidget::paintGL() {
  const Stopwatch watch;
  const QSize pixels = size() * devicePixelRatioF();
  const bool fresh = std::exchange(pictureSize_, pixels) != pixels;
  vtkOpenGLState& state = *window_->GetState();
  state.Reset();
  state.Push();
  state.vtkglDepthFunc(GL_LEQUAL);
  if (fresh) {
    window_->SetSize(pixels.width(), pixels.height());
    window_->Render();
  }
  state.vtkglBindFramebuffer(GL_DRAW_FRAMEBUFFER, defaultFramebufferObject());
  window_->BlitDisplayFramebuffer();
  state.Pop();

  // Qt blends by alpha, which VTK leaves at whatever it came to.
  QOpenGLFunctions& gl = *context()->functions();
  gl.glBindFramebuffer(GL_FRAMEBUFFER, defaultFramebufferObject());
  gl.glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_TRUE);
  gl.glClearColor(0, 0, 0, 1);
  gl.glClear(GL_COLOR_BUFFER_BIT);
  gl.glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  if (!fresh) return;
  gl.glFinish();
  rendered_(watch.seconds());
}

void VtkWidget::releaseContext() {
  if (!window_->GetReadyForRendering()) return;
  makeCurrent();
  window_->Finalize();
  window_->SetReadyForRendering(false);
  doneCurrent();
}

}  // namespace isofront::ui
