// Times the window on the demo MRI, from an action until the display server holds the picture.

#include <fmt/format.h>
#include <unistd.h>

#include <QCursor>
#include <QSettings>
#include <algorithm>

#include "core/base/stopwatch.h"
#include "core/document/opening.h"
#include "tests/support/data.h"
#include "ui/common/application.h"
#include "ui/main_window.h"
#include "ui/slices/slice_view.h"
#include "ui/surface/surface_view.h"

namespace isofront {
namespace {

void runUntil(const Session& session, const std::function<bool()>& done) {
  while (!done()) {
    if (!session.segmenter.problem().empty()) throw Error(session.segmenter.problem());
    QApplication::processEvents(QEventLoop::WaitForMoreEvents);
  }
}

/// Seconds until `painted` has fired and the picture has arrived.
double timeToPicture(Session& session, Signal<>& painted, const std::function<void()>& action) {
  bool done = false;
  const Connection watching = painted.connect([&] { done = true; });
  const Stopwatch watch;
  action();
  QApplication::sendPostedEvents();
  runUntil(session, [&] { return done; });
  QCursor::pos();  // A round trip to the display server.
  return watch.seconds();
}

void printRow(std::string_view name, std::vector<double> seconds) {
  std::ranges::sort(seconds);
  fmt::print("| {} | {:.0f} | {:.0f} |\n", name, 1000 * seconds[seconds.size() / 2], 1000 * seconds.back());
}

void setLower(Session& session, double lower) {
  session.segmenter.setParameters(Parameters(session.segmenter.parameters()).set(setting::kLower, lower));
}

void timeViewing(Session& session, ui::SliceView& view) {
  const auto repeat = [&](const std::function<void(int)>& action) {
    std::vector<double> seconds(30);
    for (int turn = 0; turn < std::ssize(seconds); ++turn) {
      seconds[turn] = timeToPicture(session, view.painted, [&] { action(turn); });
    }
    return seconds;
  };
  const auto scroll = [&](int turn) { view.stepSlices(turn < 15 ? 1 : -1); };
  printRow("Scroll a slice", repeat(scroll));
  printRow("Window and level", repeat([&](int turn) {
             session.view.set(&Appearance::window, {0, 150.0 + turn});
           }));
  printRow("Scroll while the solver runs", repeat([&](int turn) {
             if (!session.segmenter.busy()) setLower(session, 97 + turn / 100.0);
             scroll(turn);
           }));
}

void timeSolving(Session& session, ui::SliceView& view, const ui::SurfaceView& surface) {
  std::vector<double> first;
  std::vector<double> settled;
  for (const double lower : {99, 98, 97}) {
    runUntil(session, [&] { return surface.atRest(); });
    const Stopwatch watch;
    timeToPicture(session, session.segmenter.frontChanged, [&] { setLower(session, lower); });
    timeToPicture(session, view.painted, [&] { view.update(); });
    first.push_back(watch.seconds());
    runUntil(session, [&] { return !session.segmenter.busy(); });
    settled.push_back(watch.seconds());
  }
  printRow("Threshold to first front", first);
  printRow("Threshold to settled white matter", settled);
}

/// From a new value of a filter's parameter until all three views show its preview.
void timePreview(Session& session, ui::SliceView& view, const std::string& name, const Parameter& parameter) {
  Filtering& filtering = session.filtering;
  filtering.set(&FilterView::mode, FilterView::Mode::Layer);
  std::vector<double> seconds;
  for (int turn = 0; turn < 16; ++turn) {
    const Stopwatch watch;
    timeToPicture(session, view.painted, [&] {
      filtering.setChain({{name, Parameters().set(parameter, 2 + turn / 100.0)}});
    });
    runUntil(session, [&] { return !filtering.busy(); });
    if (!filtering.problem().empty()) throw Error(filtering.problem());
    timeToPicture(session, view.painted, [&] { view.update(); });
    if (turn > 0) seconds.push_back(watch.seconds());  // The first loads the kernels.
  }
  printRow(fmt::format("{}: slider to three previews", findFilter(name).label), seconds);
}

void timeWindow(int count, char** arguments) {
  const Stopwatch launch;
  const test::ScratchFolder settings;
  const ui::Application application(count, arguments);
  QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settings.path().c_str());
  ui::MainWindow window;
  Session& session = window.session();
  const Connection failures = session.noticed.connect([](const Notice& notice) {
    if (notice.level == Notice::Level::Failure) throw Error(notice.text);
  });
  openDemo(session);
  window.show();
  auto& view = dynamic_cast<ui::SliceView&>(*window.findChild<QWidget*>("slice0"));
  auto& surface = dynamic_cast<ui::SurfaceView&>(*window.findChild<QWidget*>("surface"));
  fmt::print("| A window of {} × {} | Median, ms | Longest, ms |\n|---|---|---|\n", window.width(),
             window.height());
  timeToPicture(session, view.painted, [] {});
  printRow("Start to the demo on screen", {launch.seconds()});
  runUntil(session, [&] { return surface.atRest(); });
  timeSolving(session, view, surface);
  runUntil(session, [&] { return surface.atRest(); });
  timeViewing(session, view);
  session.segmenter.clearSeeds();
  runUntil(session, [&] { return surface.atRest(); });
  timePreview(session, view, "gaussian", filter_setting::kSigma);
  timePreview(session, view, "diffusion", filter_setting::kConductance);
}

}  // namespace
}  // namespace isofront

int main(int count, char** arguments) try {
  if (qEnvironmentVariableIsEmpty("DISPLAY")) {
    execlp("xvfb-run", "xvfb-run", "-a", "-s", "-screen 0 1366x768x24", arguments[0], nullptr);
    throw isofront::Error("There is no display, and xvfb-run is not installed.");
  }
  isofront::timeWindow(count, arguments);
  return 0;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
