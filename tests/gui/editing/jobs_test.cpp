#include <QSlider>
#include <fstream>

#include "core/io/labels/label_files.h"
#include "core/io/medical/write.h"
#include "tests/gui/editing/editor.h"
#include "tests/support/fixtures.h"
#include "ui/editing/timeline.h"

namespace isofront::test {
namespace {

/// A CT of an abdomen, in which a vessel joins the spleen to the stomach.
struct Abdomen {
  static constexpr Index kSpleen{120, 72, 20};
  static constexpr Index kStomach{76, 42, 20};

  /// 1 on the surface of an ellipsoid with these half axes, in millimetres.
  [[nodiscard]] double radius(const Point& point, const Index& centre,
                              const std::array<double, 3>& axes) const {
    const Point middle = grid.toPoint(toContinuous(centre));
    return std::hypot((point[0] - middle[0]) / axes[0], (point[1] - middle[1]) / axes[1],
                      (point[2] - middle[2]) / axes[2]);
  }
  [[nodiscard]] double spleenRadius(const Point& point) const { return radius(point, kSpleen, {25, 33, 27}); }
  [[nodiscard]] Mask spleen() const {
    return makeMask(grid, [&](const Index& at) { return spleenRadius(grid.toPoint(toContinuous(at))) < 1; });
  }

  [[nodiscard]] Image image() const {
    std::mt19937 random(5);
    std::normal_distribution<double> noise(0, 9);
    return makeImage(grid, PixelType::Int16, [&](const Index& at) {
      const Point point = grid.toPoint(toContinuous(at));
      const double along =
          std::clamp(static_cast<double>(kSpleen[0] - at[0]) / (kSpleen[0] - kStomach[0]), 0.0, 1.0);
      const ContinuousIndex onVessel{std::lerp(kSpleen[0], kStomach[0], along),
                                     std::lerp(kSpleen[1], kStomach[1], along), 20};
      double value = radius(point, {82, 66, 20}, {99, 78, 1e9}) < 1 ? -90 : -1000;
      if (radius(point, {80, 98, 20}, {15, 14, 1e9}) < 1) value = 420;
      if (distance(grid, toContinuous(at), onVessel) < 3.5) value = 100;
      if (radius(point, kStomach, {31, 24, 30}) < 1) value = 70;
      if (radius(point, {34, 68, 20}, {21, 30, 60}) < 1) value = 105;
      if (spleenRadius(point) < 1) value = 85;
      return value + noise(random);
    });
  }

  Geometry grid{.size = {165, 133, 41}, .spacing = {1.25, 1.25, 2}};
};

/// Where a user would click to mend a spleen that leaks. All lie in one axial slice.
struct LeakingSpleen {
  Index seed;
  Index leak;
  std::vector<Index> barrier;
  std::string brushSize;
  SparseMask reference;
  double filledMillilitres = 0;  ///< What the timeline reads once the front has reached the spleen's tips.
};

struct Surgeon : Editor {
  [[nodiscard]] double frontDice(const SparseMask& reference) {
    settle();
    REQUIRE(segmenter.front());
    return dice(segmenter.front()->snapshot.toMask(), reference.toMask());
  }

  void leak(const LeakingSpleen& spleen) {
    select("model", "Threshold");
    setParameter("lower", "40");
    setParameter("upper", "130");
    setParameter("smoothness", "0.05");
    scrollTo(0, spleen.seed);
    strokeVoxels(0, {spleen.seed});
    REQUIRE(frontDice(spleen.reference) < 0.75);
  }

  /// Back to where the front has just filled the spleen.
  void mendWithTimeline(const LeakingSpleen& spleen) {
    const Course course = segmenter.front()->course;
    const double wanted = 1000 * spleen.filledMillilitres / session.document.geometry().voxelVolume();
    const auto after = std::ranges::find_if(
        course.moments(), [&](const Course::Moment& moment) { return moment.status.voxels >= wanted; });
    const SolverStatus& from = std::prev(after)->status;
    const SolverStatus& to = after->status;
    const double filled = std::lerp(from.steps, to.steps, (wanted - from.voxels) / (to.voxels - from.voxels));
    auto& timeline = find<ui::Timeline>("timeline");
    const auto at = [&](std::int64_t step) { return QPoint(qRound(timeline.placeOf(step)), 20); };
    drag(timeline, Qt::LeftButton, at(course.lastStep()), at(std::llround(filled)));
    CHECK(frontDice(spleen.reference) >= 0.90);
    CHECK_THAT(textOf("result"), mentions("Paused"));
    illustrate("timeline");
    const std::int64_t step = segmenter.place();
    key(Qt::Key_N);
    settle();
    CHECK(segmenter.place() == step + 1);
    click(find("live"));
  }

  void mendWithBarrier(const LeakingSpleen& spleen) {
    key(Qt::Key_3);
    setParameter("brush-size", spleen.brushSize);
    strokeVoxels(0, spleen.barrier);
    CHECK(frontDice(spleen.reference) >= 0.90);
    key(Qt::Key_Z, Qt::ControlModifier);
    CHECK(frontDice(spleen.reference) < 0.75);
  }

  void mendWithCutter(const LeakingSpleen& spleen) {
    key(Qt::Key_5);
    strokeVoxels(0, {spleen.seed});
    strokeVoxels(0, {spleen.leak});
    CHECK(frontDice(spleen.reference) >= 0.90);
    CHECK_FALSE(segmenter.front()->snapshot.inside(spleen.leak));
    illustrate("leak-cutter");
  }

  void touchUp(const LeakingSpleen& spleen) {
    key(Qt::Key_Return);
    settle();
    CHECK(dice(voxels().toMask(), spleen.reference.toMask()) >= 0.90);
    key(Qt::Key_6);
    setParameter("brush-size", "9");
    strokeVoxels(0, {spleen.seed, spleen.leak});
    CHECK(voxels().inside(spleen.leak));
    strokeVoxels(0, {spleen.leak}, Qt::ControlModifier);
    CHECK_FALSE(voxels().inside(spleen.leak));
  }

  void undoAndRedoAll() {
    const LabelSet done = session.document.labels();
    const std::vector<std::string> steps = session.document.history.undoNames(99);
    CHECK(steps == std::vector<std::string>{"Erase", "Paint", "Accept", "Cut Leak", "Add Seeds"});
    for (std::size_t step = 0; step < steps.size(); ++step) key(Qt::Key_Z, Qt::ControlModifier);
    CHECK_FALSE(session.document.hasLabelledVoxels());
    CHECK_FALSE(segmenter.seeded());
    CHECK(segmenter.marks().barrier.insideCount() == 0);
    for (std::size_t step = 0; step < steps.size(); ++step) key(Qt::Key_Y, Qt::ControlModifier);
    CHECK(session.document.labels() == done);
  }

  void mendThreeWays(const LeakingSpleen& spleen) {
    leak(spleen);
    mendWithTimeline(spleen);
    mendWithBarrier(spleen);
    mendWithCutter(spleen);
    touchUp(spleen);
    undoAndRedoAll();
  }
};

}  // namespace

TEST_CASE_METHOD(Editor, "White matter and ventricles come from a click and a slider each",
                 "[editing][guide]") {
  const auto slide = [&](const QString& name, double value) {
    const IntensityRange range = session.document.scan()->intensities.usualRange();
    auto& slider = *find(name).findChild<QSlider*>();
    const auto at = [&](double share) { return QPoint(qRound(6 + (slider.width() - 12) * share), 8); };
    drag(slider, Qt::LeftButton, at(slider.value() / 1000.0), at((value - range.low) / range.width()));
    slice(0).setFocus();
    settle();
  };
  constexpr Index kWhiteMatter{120, 120, 101};
  constexpr Index kVentricle{80, 118, 93};
  click(find("demoCard"));
  waitUntil([&] { return session.document.isOpen(); });
  click(find("clearSeeds"));
  click(slice(0), placeOf(0, kWhiteMatter));
  slide("lower", 101);
  key(Qt::Key_Return);
  settle();
  rename("White matter");

  key(Qt::Key_L, Qt::ControlModifier);
  rename("Ventricles");
  select("model", "Auto");
  scrollTo(0, kVentricle);
  strokeVoxels(0, {kVentricle});
  slide("upper", 60);
  key(Qt::Key_Return);
  settle();
  key(Qt::Key_M);
  CHECK(measure(0, "Volume, ml").toDouble() == Approx(600).margin(100));
  CHECK(measure(1, "Volume, ml").toDouble() == Approx(20).margin(12));
  CHECK(measure(1, "Mean").toDouble() < 45);
  illustrate("two-labels");

  key(Qt::Key_E, Qt::ControlModifier);
  chooseFile(folder / "brain");
  const LabelSet read = LabelSet::fromLabelMap(readImage(folder / "brain.nii.gz").image);
  CHECK(read.geometry().sameGrid(session.document.geometry()));
  for (const std::int32_t value : {1, 2}) CHECK(read.at(value).voxels == voxels(value));
  choose("exportSurface");
  answer("Continue");
  chooseFile(folder / "ventricles");
  std::ifstream stl(folder / "ventricles.stl", std::ios::binary);
  stl.ignore(84);
  double volume = 0;
  for (std::array<std::array<float, 3>, 4> facet{}; stl.read(reinterpret_cast<char*>(&facet), sizeof facet);
       stl.ignore(2)) {
    for (int x = 0, y = 1, z = 2; x < 3; ++x, y = (x + 1) % 3, z = (x + 2) % 3)
      volume += facet[1][x] * (1.0 * facet[2][y] * facet[3][z] - 1.0 * facet[2][z] * facet[3][y]) / 6;
  }
  CHECK(volume == Approx(voxels(2).insideCount()).epsilon(0.01));
}

TEST_CASE_METHOD(Surgeon, "A phantom's leaking spleen is mended in three ways", "[editing][guide]") {
  const Abdomen abdomen;
  open(abdomen.image(), "abdomen.nii");
  session.view.set(&Appearance::window, {-160, 240});
  session.view.zoomBy(1.6, {});
  session.view.panTo({100, 62, 20});
  mendThreeWays({Abdomen::kSpleen,
                 Abdomen::kStomach,
                 {{103, 51, 20}, {96, 63, 20}},
                 "7",
                 SparseMask(abdomen.spleen()),
                 93.4});
}

TEST_CASE_METHOD(Surgeon, "The leaking spleen of a DICOM CT is mended in three ways", "[editing][data]") {
  const auto scan = dataFolder() / "medical/abdomen_ct_dicom_512";
  window->open({scan / "dicom"});
  settle();
  const LabelSet organs =
      readLabels(scan / "labels_on_dicom_grid.nii.gz", {.image = &session.document.scan()->source}).labels;
  doubleClick(slice(0), slice(0).rect().center());
  mendThreeWays({{372, 311, 9},
                 {306, 287, 9},
                 {{295, 287, 9}, {318, 283, 9}, {322, 255, 9}},
                 "61",
                 organs.at(1).voxels,
                 272});
}

TEST_CASE_METHOD(Editor, "Another program's mask snaps to the edges within 3 mm", "[editing][guide]") {
  const Abdomen abdomen;
  const Geometry coarse{.size = {69, 56, 28},
                        .spacing = {3, 3, 3},
                        .origin = {204, 165, 0},
                        .direction = {-1, 0, 0, 0, -1, 0, 0, 0, 1}};
  writeMask(folder / "network.nii.gz", makeMask(coarse, [&](const Index& at) {
              Point point = coarse.toPoint(toContinuous(at));
              point[1] -= 1.5;
              return abdomen.spleenRadius(point) < 1.03;
            }));
  writeMask(folder / "reference.nrrd", abdomen.spleen());
  open(abdomen.image(), "abdomen.nii");
  session.view.set(&Appearance::window, {-160, 240});
  key(Qt::Key_I, Qt::ControlModifier);
  chooseFile(folder / "network.nii.gz");
  rename("Spleen");
  choose("compareWithFile");
  chooseFile(folder / "reference.nrrd");
  const double diceBefore = measure(0, "Dice").toDouble();
  const double distanceBefore = measure(0, "MSD").toDouble();
  const LabelSet imported = session.document.labels();

  chooseFrom("presets", "finish-mask");
  settle();
  CHECK(segmenter.front()->parameters.number(setting::kMargin) == 3);
  session.view.setCrosshair(Abdomen::kSpleen);
  session.view.zoomBy(2.1, {});
  key(Qt::Key_C);
  illustrate("snap");
  key(Qt::Key_Return);
  settle();
  CHECK(1 - measure(0, "Dice").toDouble() < (1 - diceBefore) / 2);
  CHECK(measure(0, "MSD").toDouble() < distanceBefore / 2);
  key(Qt::Key_Z, Qt::ControlModifier);
  chooseFrom("compare", "compareWithPresent");
  REQUIRE(session.measuring.reference()->labels == imported);
  key(Qt::Key_Y, Qt::ControlModifier);
  CHECK(measure(0, "Dice").toDouble() < 0.98);
  CHECK(measure(0, "HD95").toDouble() <= 3);

  key(Qt::Key_E, Qt::ControlModifier);
  chooseFile(folder / "snapped.seg.nrrd");
  CHECK(readLabels(folder / "snapped.seg.nrrd", {.image = &session.document.scan()->source}).labels ==
        session.document.labels());
}

}  // namespace isofront::test
