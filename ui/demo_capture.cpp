#include "ui/demo_capture.h"

#include <QCoreApplication>
#include <QOpenGLContext>

#include "core/document/exporting.h"
#include "ui/common/png_file.h"
#include "ui/surface/surface_view.h"

namespace isofront::ui {

Paths captureDemo(MainWindow& window, const std::filesystem::path& folder) {
  Session& session = window.session();
  std::string failure;
  const Connection watching = session.noticed.connect([&](const Notice& notice) {
    if (notice.level == Notice::Level::Failure) failure = notice.text;
  });
  const auto runUntil = [&](const std::function<bool()>& done) {
    while (!done() || !failure.empty()) {
      if (failure.empty()) failure = session.segmenter.problem();
      if (failure.empty() && !window.isVisible())
        failure = "The window was closed before the demo was saved.";
      if (!failure.empty()) throw Error(failure);
      QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
  };
  if (!QOpenGLContext().create()) throw Error("The 3D view needs OpenGL 3.2. Install libgl1-mesa-dri.");
  const auto& surface = *static_cast<SurfaceView*>(window.findChild<QWidget*>("surface"));
  runUntil([&] { return session.segmenter.front() && !session.segmenter.busy() && surface.atRest(); });

  Paths written{folder / "mask.nii.gz", folder / "window.png"};
  std::filesystem::create_directories(folder);
  writePng(written[1], window.grab().toImage());
  saveMask(session, written[0]);
  runUntil([&] { return !session.jobs.busy(); });
  return written;
}

}  // namespace isofront::ui
