// Times the window on the demo MRI and on a volume of 512 × 512 × 400, from an action until the display
// server holds the picture. An argument, demo or large, picks one of them. The sweep passes actions or
// first-actions instead.

#include <fmt/format.h>
#include <unistd.h>

#include <QMouseEvent>
#include <QWindow>
#include <fstream>

#include "core/base/stopwatch.h"
#include "core/document/accepting.h"
#include "core/document/opening.h"
#include "core/document/tools/options.h"
#include "core/io/medical/write.h"
#include "tests/bench/window/actions.h"
#include "tests/support/data.h"
#include "ui/main_window.h"
#include "ui/slices/slice_view.h"
#include "ui/surface/surface_view.h"

namespace isofront::bench {
namespace {

/// To a hundredth of a second, with the loading of libraries.
double secondsSinceLaunch() {
  constexpr int kStartField = 22;
  std::ifstream status("/proc/self/stat");
  std::string field;
  for (int number = 0; number < kStartField; ++number) status >> field;
  double uptime = 0;
  std::ifstream("/proc/uptime") >> uptime;
  return uptime - std::stod(field) / static_cast<double>(sysconf(_SC_CLK_TCK));
}

/// The demo enlarged to the size of a CT, with the seed's place in it.
Index writeLargeVolume(const std::filesystem::path& path, const Image& demo, const Index& seed) {
  Geometry grid = demo.geometry();
  grid.size = {512, 512, 400};
  std::array<std::vector<std::int64_t>, 3> sources;
  Index placed;
  for (int axis = 0; axis < 3; ++axis) {
    const std::int64_t size = demo.geometry().size[axis];
    grid.spacing[axis] *= static_cast<double>(size) / static_cast<double>(grid.size[axis]);
    for (std::int64_t at = 0; at < grid.size[axis]; ++at)
      sources[axis].push_back(at * size / grid.size[axis]);
    placed[axis] = seed[axis] * grid.size[axis] / size;
  }
  Image large(grid, PixelType::Int16);
  std::int16_t* voxel = large.voxels<std::int16_t>().data();
  const auto values = demo.voxels<std::uint8_t>();
  forEachVoxel(grid.region(), [&, &small = demo.geometry()](const Index& at) {
    *voxel++ = values[small.offset({sources[0][at[0]], sources[1][at[1]], sources[2][at[2]]})];
  });
  writeImage(path, large);
  return placed;
}

class WindowBench {
 public:
  explicit WindowBench(TimedApplication& application) : application_(application) {
    openDemo(session_);
    window_.show();
    timeToPicture(session_, view(0).painted, [] {});
    launch_ = secondsSinceLaunch();
  }

  void timeDemo() {
    printHeading("The demo");
    printRow("Launch to the demo on screen", {launch_});
    rest();
    application_.takeHolds();
    timeSolving();
    timeScrubbing();
    timeEditing();
    timePreview("gaussian", filter_setting::kSigma);
    timePreview("diffusion", filter_setting::kConductance);
    printHolds();
  }

  void timeLarge() {
    const Parameters thresholds =
        Parameters().set(setting::kModel, "threshold").set(setting::kLower, 98).set(setting::kUpper, 130);
    const Index seed = writeLargeVolume(scratch_ / "large.nii", readImage(demoImagePath()).image, seed_);
    application_.takeHolds();
    openImage(session_, {scratch_ / "large.nii"});
    runUntil(session_, [&] { return !session_.jobs.busy(); });
    printHeading("512 × 512 × 400");
    session_.segmenter.setParameters(thresholds);
    session_.segmenter.addSeed({seed_ = seed});
    session_.view.setCrosshair(seed);
    rest();
    timeEditing();
    printHolds();
  }

 private:
  [[nodiscard]] ui::SliceView& view(int number) const {
    return dynamic_cast<ui::SliceView&>(*window_.findChild<QWidget*>(QString("slice%1").arg(number)));
  }
  void rest() {
    const auto& surface = dynamic_cast<ui::SurfaceView&>(*window_.findChild<QWidget*>("surface"));
    runUntil(session_,
             [&] { return !session_.jobs.busy() && !session_.segmenter.busy() && surface.atRest(); });
  }
  void printHeading(std::string_view image) const {
    fmt::print("\n| {}, in a window of {} × {} | Median, ms | Longest, ms |\n|---|---|---|\n", image,
               window_.width(), window_.height());
  }
  void printHolds() { printRow("An event holds the GUI thread", application_.takeHolds()); }
  void setLower(double lower) {
    session_.segmenter.setParameters(Parameters(session_.segmenter.parameters()).set(setting::kLower, lower));
  }

  /// As the display server's would come, to the window.
  void sendMouse(QEvent::Type type, const QWidget& target, const QPointF& place) {
    QMouseEvent event(type, target.mapTo(&window_, place), target.mapToGlobal(place),
                      type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                      type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton, {});
    QApplication::sendEvent(window_.windowHandle(), &event);
  }
  void sendWheel(const QWidget& target, int notches) {
    const QPointF middle = target.rect().center();
    QWheelEvent event(target.mapTo(&window_, middle), target.mapToGlobal(middle), {}, {0, 120 * notches}, {},
                      {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(window_.windowHandle(), &event);
  }

  /// Twenty moves of the hand in each slice view, 16 ms apart. The clock starts when a move is due, so it
  /// counts whatever else holds the thread then. An empty `tool` stands for the wheel.
  void timeHand(const std::string& name, std::string_view tool, bool solving) {
    constexpr int kMoves = 20;
    constexpr int kGap = 16;
    std::vector<double> seconds;
    if (!tool.empty()) session_.tools.pick(tool);
    idle(kGap);
    for (int number = 0; number < 3; ++number) {
      ui::SliceView& target = view(number);
      QPointF place = target.rect().center() - QPointF(60, 0);
      tool.empty() ? sendWheel(target, 1) : sendMouse(QEvent::MouseButtonPress, target, place);
      for (int move = 0; move < kMoves; ++move) {
        if (solving && !session_.segmenter.busy()) setLower(97 + ++runs_ / 1000.0);
        const Stopwatch late;
        idle(kGap);
        const double waited = std::max(0.0, late.seconds() - kGap / 1000.0);
        seconds.push_back(waited + timeToPicture(session_, target.painted, [&] {
                            if (tool.empty()) return sendWheel(target, move < kMoves / 2 ? 1 : -1);
                            sendMouse(QEvent::MouseMove, target, place += QPointF(6, 1));
                          }));
      }
      if (!tool.empty()) sendMouse(QEvent::MouseButtonRelease, target, place);
    }
    printRow(name + (solving ? ", while the solver runs" : ""), seconds);
  }

  /// With the white matter as a label, and as a front too.
  void timeEditing() {
    const Parameters thresholds = session_.segmenter.parameters();
    acceptFront(session_);
    rest();
    session_.document.addLabel();
    session_.tools.setOptions(Parameters().set(tool_option::kSize, 15).set(tool_option::kBall, 1));
    for (const bool solving : {false, true}) {
      const IntensityRange window = session_.view.appearance().window;
      if (solving) {
        session_.segmenter.setParameters(thresholds);
        session_.segmenter.addSeed({seed_});
      }
      timeHand("Scroll a slice", {}, solving);
      timeHand("Window and level", "contrast", solving);
      session_.view.set(&Appearance::window, window);
      timeHand("A 3D brush of 15 voxels", "brush", solving);
      if (solving) session_.segmenter.clearSeeds();
      rest();
    }
  }

  void timeSolving() {
    std::vector<double> first;
    std::vector<double> settled;
    for (const double lower : {99.0, 98.5, 97.0, 97.5, 98.0}) {
      const Stopwatch watch;
      timeToPicture(session_, session_.segmenter.frontChanged, [&] { setLower(lower); });
      timeToPicture(session_, view(0).painted, [&] { view(0).update(); });
      first.push_back(watch.seconds());
      runUntil(session_, [&] { return !session_.segmenter.busy(); });
      timeToPicture(session_, view(0).painted, [&] { view(0).update(); });
      settled.push_back(watch.seconds());
      rest();
    }
    printRow("Threshold to first front", first);
    printRow("Threshold to settled white matter", settled);
  }

  void timeScrubbing() {
    Segmenter& segmenter = session_.segmenter;
    std::vector<double> exact;
    for (const std::int64_t step : {400, 200, 100, 50, 25}) {
      const Stopwatch watch;
      segmenter.seek(step);
      runUntil(session_, [&] { return !segmenter.busy(); });
      timeToPicture(session_, view(0).painted, [&] { view(0).update(); });
      exact.push_back(watch.seconds());
    }
    printRow("Timeline back to the exact front of steps 400 to 25", exact);
    segmenter.setMode(RunMode::Live);
    rest();
  }

  /// From a new value of a filter's parameter until all three views show its preview.
  void timePreview(const std::string& name, const Parameter& parameter) {
    Filtering& filtering = session_.filtering;
    filtering.set(&FilterView::mode, FilterView::Mode::Layer);
    std::vector<double> seconds;
    for (int turn = 0; turn < 12; ++turn) {
      const Stopwatch watch;
      timeToPicture(session_, view(0).painted,
                    [&] { filtering.setChain({{name, Parameters().set(parameter, 2 + turn / 100.0)}}); });
      runUntil(session_, [&] { return !filtering.busy(); });
      if (!filtering.problem().empty()) throw Error(filtering.problem());
      timeToPicture(session_, view(0).painted, [&] { view(0).update(); });
      if (turn > 0) seconds.push_back(watch.seconds());  // The first loads the kernels.
    }
    printRow(fmt::format("{}: slider to three previews", findFilter(name).label), seconds);
  }

  TimedApplication& application_;
  test::ScratchFolder scratch_;
  ui::MainWindow window_;
  Session& session_ = window_.session();
  Connection failures_ = session_.noticed.connect([](const Notice& notice) {
    if (notice.level == Notice::Level::Failure) throw Error(notice.text);
  });
  Index seed_{60, 120, 101};
  double launch_ = 0;
  int runs_ = 0;
};

void timeWindow(const std::vector<std::string>& words, char** arguments) {
  const test::ScratchFolder home;
  for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"})
    qputenv(folder, home.path().c_str());
  int count = 1;
  TimedApplication application(count, arguments);
  const std::string only = words.empty() ? "" : words.front();
  if (only.ends_with("actions"))
    return timeActions(application, only != "actions", std::span(words).subspan(1));
  WindowBench bench(application);
  if (only != "large") bench.timeDemo();
  if (only != "demo") bench.timeLarge();
}

}  // namespace
}  // namespace isofront::bench

int main(int count, char** arguments) try {
  if (qEnvironmentVariableIsEmpty("DISPLAY")) {
    std::vector<const char*> command{"xvfb-run", "-a", "-s", "-screen 0 1366x768x24"};
    command.insert(command.end(), arguments, arguments + count + 1);
    execvp(command.front(), const_cast<char**>(command.data()));
    throw isofront::Error("There is no display, and xvfb-run is not installed.");
  }
  isofront::bench::timeWindow({arguments + 1, arguments + count}, arguments);
  return 0;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
