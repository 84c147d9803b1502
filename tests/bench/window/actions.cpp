#include "tests/bench/window/actions.h"

#include <fmt/format.h>

#include <QAction>
#include <QCursor>
#include <QTimer>

#include "core/base/stopwatch.h"
#include "core/document/accepting.h"
#include "core/document/editing/leak_cutting.h"
#include "core/document/editing/operations.h"
#include "core/document/exporting.h"
#include "core/document/importing.h"
#include "core/document/opening.h"
#include "core/mapping/change_mapping.h"
#include "core/mapping/water_mapping.h"
#include "core/project/next_case.h"
#include "core/shape_tasks/finding.h"
#include "core/shape_tasks/radiography.h"
#include "core/shape_tasks/tracing.h"
#include "tests/bench/sweep/cost.h"
#include "ui/main_window.h"
#include "ui/surface/surface_view.h"

namespace isofront::bench {
namespace {

using Action = std::function<void()>;

double peakBytes() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != "VmHWM:";) continue;
  double kilobytes = 0;
  status >> kilobytes;
  return 1024 * kilobytes;
}

/// Values by the names under which a list declares them.
Parameters valuesOf(const ParameterList& declared, const std::map<std::string_view, std::string>& texts) {
  Parameters values;
  for (const Parameter* parameter : declared) {
    if (texts.contains(parameter->name)) values.set(*parameter, texts.at(parameter->name));
  }
  return values;
}

class ActionSweep {
 public:
  ActionSweep(TimedApplication& application, bool firstRun, std::span<const std::string> words)
      : application_(application), firstRun_(firstRun), words_(words) {
    window_.show();
    heartbeat_.start(100);
    runUntil(session_, [&] { return session_.compute.info().has_value(); });
  }

  void run() {
    timeOpening();
    timeSegmenting();
    timeFront();
    timeOperations();
    timeLabels();
    timeFilters();
    timeViews();
    timeShapes();
    timeScenes();
  }

 private:
  /// Until the slices show all that was asked for. The 3D view follows later.
  void settle() {
    runUntil(session_, [&] {
      QApplication::sendPostedEvents();  // A view asks for its preview when it is painted.
      if (!failure_.empty()) throw Error(failure_);
      return !session_.jobs.busy() && !session_.segmenter.busy() && !session_.filtering.busy() &&
             !session_.layers.busy() && !session_.measuring.busy() && !mapping_->busy();
    });
    window_.findChild<QWidget*>("slice0")->repaint();
    QCursor::pos();  // A round trip to the display server.
  }
  void settleSurface() {
    const auto& surface = dynamic_cast<ui::SurfaceView&>(*window_.findChild<QWidget*>("surface"));
    settle();
    runUntil(session_, [&] { return !surface.isVisible() || surface.atRest(); });
  }

  void time(const std::string& name, const Action& prepare, const Action& action) {
    if (!isPicked(name, words_)) return;
    Cost cost;
    std::ptrdiff_t programs = 0;
    do {
      prepare();
      settleSurface();
      programs = cachedPrograms();
      forgetPeakMemory();
      application_.takeHolds();
      const double cpu = cpuSeconds(RUSAGE_SELF);
      const Stopwatch watch;
      action();
      settle();
      cost = {watch.seconds(), cpuSeconds(RUSAGE_SELF) - cpu, peakBytes(),
              std::ranges::max(application_.takeHolds())};
    } while (!firstRun_ && cachedPrograms() != programs);
    fmt::print("{} {} {} {} {}\n", cost.seconds, cost.cpuSeconds, cost.peakBytes, cost.heldSeconds, name);
    std::fflush(stdout);
  }

  [[nodiscard]] Index at(const Index& voxel) const {
    return inHead(session_.document.geometry().size, voxel);
  }
  void trigger(const char* name) { window_.findChild<QAction*>(name)->trigger(); }

  /// Leaves that file open, and nothing made from it.
  void blank(const std::filesystem::path& file = "head.nii", const ReadOptions& choice = {}) {
    if (session_.document.scan()->path.filename() != file) openImage(session_, {file, choice});
    settle();
    session_.measuring.setShown(false);
    session_.filtering.setChain({});
    session_.scene.setOptions({});
    session_.segmenter.setParameters({});
    radiography_.setPixels({});
    beginWith(session_, session_.document.scan());
    settle();
  }
  void setThresholds(double lower) {
    session_.segmenter.setParameters(
        Parameters().set(setting::kModel, "threshold").set(setting::kLower, lower).set(setting::kUpper, 130));
  }
  void growWhiteMatter() {
    setThresholds(98);
    session_.segmenter.addSeed({at(kWhiteMatter)});
  }
  /// Leaves the white matter as the front.
  void seeded() {
    if (session_.segmenter.revision() == seededAt_) return;
    blank();
    growWhiteMatter();
    seededAt_ = session_.segmenter.revision();
  }
  /// Leaves the file's labels on the head.
  void labelled(const std::filesystem::path& file) {
    if (labelledFrom_ == file && session_.document.labels() == labels_) return;
    blank();
    importLabels(session_, labelledFrom_ = file);
    settle();
    labels_ = session_.document.labels();
  }

  void timeOpening() {
    time("Open: .nii.gz", [] {}, [&] { openImage(session_, {"head.nii.gz"}); });
    time("Open: DICOM", [] {}, [&] { openImage(session_, {"dicom"}); });
    time("Open: next case", blank_, [&] { openNextCase(session_, keeper_, recipes_, 1); });
    time("Import: 116 labels", blank_, [&] { importLabels(session_, "atlas.nii.gz"); });
    time("Layer: add an image", blank_, [&] { openLayer(session_, "phi.nii"); });
    time("Layer: edges", blank_, [&] { session_.layers.addDerived(Layer::Kind::Edges); });
  }

  void timeSegmenting() {
    time("Click: auto, ventricles", blank_, [&] { session_.segmenter.addSeed({at(kVentricle)}); });
    time("Click: threshold, white matter", blank_, [&] { growWhiteMatter(); });
  }

  void timeFront() {
    time("Front: export a mask", seeded_, [&] { saveMask(session_, "out/mask.nii.gz"); });
    time("Front: export φ", seeded_, [&] {
      exportPhi(session_, "out/phi.nii");
      runUntil(session_, [&] { return session_.jobs.busy(); });
    });
    time("Front: export a surface", seeded_, [&] { exportSurface(session_, "out/front.stl", {}); });
    time("Front: save a recipe", seeded_, [&] { recipes_.save("out/recipe.json"); });
    const auto withoutSpeed = [&] {
      seeded();
      session_.layers.remove(session_.layers.addDerived(Layer::Kind::Speed));
    };
    time("Front: show its speed", withoutSpeed, [&] { session_.layers.addDerived(Layer::Kind::Speed); });
    time("Front: move a threshold", seeded_, [&] { setThresholds(99); });
    time("Front: cut a leak", seeded_, [&] { cutLeak(session_, at(kWhiteMatter), at({118, 120, 101})); });
    time("Front: accept", seeded_, [&] { acceptFront(session_); });
  }

  void timeOperation(const std::string& name, std::string_view operation,
                     const std::map<std::string_view, std::string>& texts = {}) {
    const LabelOperation& found = *std::ranges::find(labelOperations(), operation, &LabelOperation::name);
    time("Label: " + name, white_, [&] { found.start(session_, valuesOf(found.parameters({}), texts), 0); });
  }

  void timeOperations() {
    timeOperation("smooth", "smooth");
    timeOperation("grow by 3 mm", "margin", {{"margin-length", "3"}});
    timeOperation("keep the largest island", "islands");
    timeOperation("fill holes", "holes");
    timeOperation("fill holes in each slice", "holes", {{"hole-scope", "sagittal"}});
    const auto everyEighthSlice = [&] {
      white_();
      LabelSet labels = session_.document.labels();
      Label label = session_.document.currentLabel();
      Mask mask = label.voxels.toMask();
      const std::int64_t slice = mask.geometry().size[0] * mask.geometry().size[1];
      for (std::int64_t k = 0; k < mask.geometry().size[2]; ++k) {
        if (k % 8 != 0) std::ranges::fill(mask.voxels().subspan(k * slice, slice), 0);
      }
      labels.put({label.style, SparseMask(mask)});
      session_.document.editLabels("Thin Out", labels);
    };
    time("Label: fill between slices", everyEighthSlice, [&] {
      std::ranges::find(labelOperations(), "between", &LabelOperation::name)->start(session_, {}, 0);
    });
    time("Label: scissors in 3D", white_, [&] {
      session_.tools.pick("scissors");
      session_.scene.cut({session_.scene.pose().value(), {{0, -60}, {70, 0}, {0, 60}}});
    });
    session_.tools.pick("seed");
  }

  void timeLabels() {
    time("116 labels: export a map", atlas_, [&] { exportLabels(session_, "out/labels.nii.gz"); });
    time("116 labels: export .seg.nrrd", atlas_, [&] { exportLabels(session_, "out/labels.seg.nrrd"); });
    time("116 labels: save a project", atlas_, [&] { keeper_.saveAs("out/work.isofront"); });
    const auto saved = [&] {
      atlas_();
      keeper_.saveAs("out/work.isofront");
    };
    time("116 labels: open a project", saved, [&] { keeper_.open({"out/work.isofront"}); });
    time(
        "116 labels: undo and redo the import", [&] { blank(), atlas_(); },
        [&] {
          session_.document.undo();
          session_.document.redo();
        });
    time("116 labels: measure", atlas_, [&] { session_.measuring.setShown(true); });
    time(
        "116 labels: compare", [&] { blank(), atlas_(); },
        [&] {
          session_.measuring.setShown(true);
          session_.measuring.openReference("others.nii.gz");
        });
  }

  void timeFilters() {
    for (const char* name : {"gaussian", "median", "diffusion", "dct", "canny", "vesselness"}) {
      time(fmt::format("Preview: {}", name), blank_, [&] {
        session_.filtering.set(&FilterView::mode, FilterView::Mode::Layer);
        session_.filtering.setChain({{name}});
      });
    }
    const auto blurred = [&] {
      blank();
      session_.filtering.setChain({{"gaussian"}});
    };
    time("Filter: segment the blur", blurred, [&] { session_.filtering.feedSolver(); });
    time("Filter: export the blur", blurred, [&] { exportFiltered(session_, "out/blur.nii"); });
  }

  void timeViews() {
    const auto inFullDetail = [&](const Action& action) {
      return [this, action] {
        action();
        settleSurface();
      };
    };
    time("3D: import white matter, in full detail", blank_,
         inFullDetail([&] { importLabels(session_, "white.nii.gz"); }));
    time("3D: import 116 labels, in full detail", blank_,
         inFullDetail([&] { importLabels(session_, "atlas.nii.gz"); }));
    time("3D: slice planes", blank_, inFullDetail([&] { trigger("slicePlanes"); }));
    time("3D: volume rendering", blank_, inFullDetail([&] { trigger("volumeTissue"); }));
  }

  void timeShapes() {
    time("Shapes: centrelines", white_, [&] { tracing_.trace(); });
    time(
        "Shapes: radiograph", [&] { blank("dicom"); },
        [&] {
          radiography_.setPixels({512, 512});
          const Exposure& exposure = radiography_.exposure();
          runUntil(session_,
                   [&] { return !exposure.problem.empty() || (!exposure.film.empty() && !exposure.draft); });
          failure_ = exposure.problem;
        });
    const auto find = [&] {
      finding_.setParameters(Parameters().set(detect_setting::kRadiusMax, 40));
      finding_.search({Sought::Circles});
    };
    time("Shapes: find circles", [&] { blank("cells.tif"); }, find);
    time("Shapes: make their labels", [&] { blank("cells.tif"), find(); }, [&] { finding_.makeLabels(); });
  }

  void timeScenes() {
    const ReadOptions power{.units = SarUnits::Power};
    const auto scene = [&] { blank("before.tif", power); };
    const auto findWater = [&] { runWaterMapping(*mapping_, {}, {}, [](const Parameters&) {}); };
    const auto findChange = [&](double sensitivity) {
      change_.run(*mapping_, "after.tif", Parameters().set(change_setting::kSensitivity, sensitivity),
                  [](const ChangeMapping::Findings&) {});
    };
    time("SAR: open", [] {}, [&] { openImage(session_, {"before.tif", power}); });
    time("SAR: find water", scene, findWater);
    time("SAR: export the map", [&] { scene(), findWater(); }, [&] { mapping_->save("out/water.tif"); });
    time("SAR: map to labels", [&] { scene(), findWater(); }, [&] { mapping_->accept(); });
    time("SAR: find change", [&] { scene(), change_.forget(); }, [&] { findChange(1); });
    time("SAR: move the sensitivity", [&] { findChange(1); }, [&] { findChange(1.2); });
  }

  TimedApplication& application_;
  bool firstRun_;
  std::span<const std::string> words_;
  QTimer heartbeat_;  ///< Some waits end with no event.
  ui::MainWindow window_;
  Session& session_ = window_.session();
  Keeper keeper_{session_};
  RecipeKeeper recipes_{session_};
  Finding finding_{session_};
  Tracing tracing_{session_};
  Radiography radiography_{session_};
  std::shared_ptr<Mapping> mapping_ = std::make_shared<Mapping>(session_);
  ChangeMapping change_;

  std::int64_t seededAt_ = -1;
  std::filesystem::path labelledFrom_;
  LabelSet labels_;
  Action blank_ = [this] { blank(); };
  Action seeded_ = [this] { seeded(); };
  Action white_ = [this] { labelled("white.nii.gz"); };
  Action atlas_ = [this] { labelled("atlas.nii.gz"); };

  std::string failure_;
  Connection failures_ = session_.noticed.connect([this](const Notice& notice) {
    if (notice.level == Notice::Level::Failure) failure_ = notice.text;
  });
};

}  // namespace

void timeActions(TimedApplication& application, bool firstRun, std::span<const std::string> words) {
  ActionSweep(application, firstRun, words).run();
}

}  // namespace isofront::bench
