#include "ui/surface/vtk_widget.h"

#include <vtkCommand.h>
#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkRenderer.h>
#include <vtkUnsignedCharArray.h>

#include <QPainter>

#include "core/base/stopwatch.h"
#include "ui/common/theme.h"

namespace isofront::ui {

VtkWidget::VtkWidget(vtkRenderer* renderer, std::function<void(double)> rendered)
    : window_(vtkSmartPointer<vtkGenericOpenGLRenderWindow>::New()), rendered_(std::move(rendered)) {
  setObjectName("vtk");
  setAttribute(Qt::WA_OpaquePaintEvent);
  window_->SetMultiSamples(0);
  window_->SetFrameBlitModeToNoBlit();
  window_->SetReadyForRendering(false);
  window_->AddObserver(vtkCommand::WindowMakeCurrentEvent, this, &VtkWidget::makeCurrent);
  window_->AddRenderer(renderer);
}

VtkWidget::~VtkWidget() {
  makeCurrent();
  if (window_->GetReadyForRendering()) window_->Finalize();
  window_->SetReadyForRendering(false);
  window_->RemoveAllObservers();
}

void VtkWidget::redraw() {
  pictureSize_ = {};
  update();
}

void VtkWidget::makeCurrent() {
  if (context_.isValid() && QOpenGLContext::currentContext() != &context_) context_.makeCurrent(&surface_);
}

bool VtkWidget::prepare() {
  if (surface_.isValid()) return window_->GetReadyForRendering();
  surface_.create();
  if (!context_.create() || context_.format().version() < std::pair(3, 2) || !context_.makeCurrent(&surface_))
    return false;
  window_->SetIsCurrent(true);
  window_->OpenGLInit();
  window_->SetReadyForRendering(true);
  return true;
}

QImage VtkWidget::render(const QSize& pixels) {
  makeCurrent();
  window_->SetSize(pixels.width(), pixels.height());
  window_->Render();
  vtkNew<vtkUnsignedCharArray> bytes;
  window_->GetRGBACharPixelData(0, 0, pixels.width() - 1, pixels.height() - 1, 1, bytes);
  return QImage(bytes->GetPointer(0), pixels.width(), pixels.height(), QImage::Format_RGBX8888)
      .convertToFormat(QImage::Format_RGB32)
      .mirrored();
}

void VtkWidget::paintEvent(QPaintEvent* /*event*/) {
  const QSize pixels = size() * devicePixelRatioF();
  if (std::exchange(pictureSize_, pixels) != pixels) {
    const bool ready = prepare();
    const Stopwatch watch;
    if (ready) picture_ = render(pixels);
    picture_.setDevicePixelRatio(devicePixelRatioF());
    rendered_(watch.seconds());
  }
  QPainter painter(this);
  painter.fillRect(rect(), colour::kCanvas);
  painter.drawImage(0, 0, picture_);
  painter.setPen(colour::kMuted);
  if (picture_.isNull()) painter.drawText(rect(), Qt::AlignCenter, "The 3D view needs OpenGL 3.2.");
}

}  // namespace isofront::ui
