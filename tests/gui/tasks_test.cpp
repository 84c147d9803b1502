#include <QAbstractButton>
#include <QDoubleSpinBox>
#include <QSlider>

#include "core/io/medical/write.h"
#include "tests/gui/driver.h"
#include "tests/support/fixtures.h"

namespace isofront::test {
namespace {

/// A window on a bright bar with a ripple, which runs along i through the middle slice.
struct BarDriver : Driver {
  static constexpr Region kBar{{6, 12, 6}, {54, 28, 18}};
  static constexpr Index kLeft{14, 20, 12};
  static constexpr Index kRight{46, 20, 12};

  BarDriver() {
    open(makeImage(grid, PixelType::Int16, [](const Index& at) {
      return (kBar.contains(at) ? 200 : 50) + (at[0] * 7 + at[1] * 13 + at[2] * 29) % 11 * 2;
    }));
  }

  void useThresholds() {
    segmenter.setParameters(
        Parameters().set(setting::kModel, "threshold").set(setting::kLower, 130).set(setting::kUpper, 290));
  }
  void clickVoxel(const Index& voxel, Qt::KeyboardModifiers modifiers = {}) {
    click(slice(0), placeOf(0, voxel), modifiers);
    settle();
  }
  void dragVoxels(const Index& from, const Index& to, Qt::KeyboardModifiers modifiers = {}) {
    drag(slice(0), Qt::LeftButton, placeOf(0, from), placeOf(0, to), modifiers);
    settle();
  }
  void press(const QString& owner, const QString& button) {
    click(*find(owner).findChild<QAbstractButton*>(button));
    settle();
  }
  /// Gives the current label these voxels.
  void label(const Region& region) {
    LabelSet labels = session.document.labels();
    labels.paint(session.document.currentLabel().style.value, SparseMask(maskOf(region)));
    session.document.editLabels("Paint", labels);
  }
  [[nodiscard]] Mask maskOf(const Region& region) const {
    return makeMask(grid, [&](const Index& at) { return region.contains(at); });
  }
  [[nodiscard]] bool reaches(const Index& voxel) const {
    INFO(segmenter.problem());
    REQUIRE(segmenter.front());
    return segmenter.front()->snapshot.inside(voxel);
  }

  Geometry grid{.size = {61, 41, 25}};
  Segmenter& segmenter = session.segmenter;
};

}  // namespace

TEST_CASE_METHOD(BarDriver, "A chain previews as it will export, and can feed the solver", "[tasks]") {
  const Filtering& filtering = session.filtering;
  const auto brightness = [&](const Index& voxel) {
    return qGray(picture(slice(0)).pixel(placeOf(0, voxel)));
  };
  constexpr Index kBesideLeft{14, 11, 12};
  constexpr Index kBesideRight{46, 11, 12};
  const int left = brightness(kBesideLeft);
  const int right = brightness(kBesideRight);
  showTask("Filters");
  chooseFrom("addFilter", "gaussian");
  settle();
  CHECK(filtering.chainInForce().at(0).parameters.number(filter_setting::kSigma) == 1);
  auto& sigma = *find("sigma").findChild<QSlider*>();
  drag(sigma, Qt::LeftButton, {sigma.width() * 2 / 5, 8}, {sigma.width() / 2, 8});
  settle();
  CHECK(filtering.chain()[0].parameters.number(filter_setting::kSigma) > 1.5);
  CHECK(brightness(kBesideLeft) == left);
  CHECK(brightness(kBesideRight) > right + 40);
  drag(slice(0), Qt::LeftButton, {slice(0).width() / 2, 30}, {20, 30});
  CHECK(brightness(kBesideLeft) > left + 40);
  CHECK_FALSE(segmenter.seeded());

  chooseFrom("addFilter", "gaussian");
  setParameter("sigma", "2");
  press("filter1", "up");
  CHECK(filtering.chain().at(1).parameters.number(filter_setting::kSigma) == 2);
  wheel(slice(0), 5);
  settle();
  const Filtering::Result preview = filtering.preview(2);
  REQUIRE(preview->region == Region{{0, 0, 17}, {61, 41, 18}});
  click(find("exportFiltered"));
  chooseFile(folder / "filtered.nrrd");
  const Image exported = readImage(folder / "filtered.nrrd").image;
  double worst = 0;
  forEachVoxel(preview->region, [&](const Index& at) {
    worst = std::max(worst, std::abs(exported.at(at) - preview->scan.image.at({at[0], at[1], 0})));
  });
  CHECK(worst < 0.05);
  CHECK(exported.at(kBesideLeft) > 100);

  wheel(slice(0), -5);
  click(find("showLayer"));
  click(find("feedSolver"));
  settle();
  CHECK_FALSE(filtering.splitting());
  CHECK(brightness(kBesideLeft) > left + 40);
  segmenter.setParameters(
      Parameters().set(setting::kModel, "threshold").set(setting::kLower, 85).set(setting::kUpper, 300));
  clickVoxel(kLeft);
  CHECK(reaches(kBesideLeft));
  press("fedRow", "close");
  CHECK_FALSE(reaches(kBesideLeft));
  showTask("Filters");
  press("filter0", "close");
  CHECK(filtering.chain().size() == 1);
}

TEST_CASE_METHOD(BarDriver, "Escape cancels the tuner", "[tasks]") {
  int notices = 0;
  const Connection counting = session.noticed.connect([&](const Notice&) { ++notices; });
  choose("tuneFilters");
  CHECK_THAT(textOf("job"), mentions("Tuning"));
  key(Qt::Key_Escape);
  settle();
  CHECK(notices == 0);
}

TEST_CASE_METHOD(BarDriver, "A click segments with the default model, and Shift-click corrects", "[tasks]") {
  clickVoxel(kLeft);
  CHECK(reaches(kRight));
  CHECK(dice(segmenter.front()->snapshot.toMask(), maskOf(kBar)) > 0.8);
  const Parameters chosen = segmenter.front()->parameters;
  CHECK(chosen.choice(setting::kModel) == "auto");
  CHECK(find("lower").findChild<QDoubleSpinBox*>()->value() ==
        Approx(chosen.number(setting::kLower)).epsilon(1e-3));
  clickVoxel(kRight, Qt::ShiftModifier);
  CHECK(reaches(kLeft));
  CHECK_FALSE(reaches(kRight));
  clickVoxel(kRight, Qt::ControlModifier);
  CHECK(reaches(kRight));
  setParameter("lower", "20");
  settle();
  CHECK(reaches({14, 4, 12}));

  press("lower", "reset");
  click(find("clearSeeds"));
  label({{10, 14, 8}, {30, 24, 16}});
  key(Qt::Key_R, Qt::ControlModifier);
  settle();
  CHECK(reaches(kRight));
  CHECK_FALSE(reaches({14, 4, 12}));
}

TEST_CASE_METHOD(BarDriver, "Barriers, the box and locked labels hold the front back", "[tasks]") {
  useThresholds();
  clickVoxel(kLeft);
  REQUIRE(reaches(kRight));

  key(Qt::Key_3);
  for (int press = 0; press < 4; ++press) key(Qt::Key_Plus);
  dragVoxels({30, 5, 12}, {30, 35, 12});
  CHECK_FALSE(reaches(kRight));
  CHECK(patchOf(picture(slice(0)), [](QRgb pixel) { return qRed(pixel) > qGreen(pixel) + 30; }).count > 1000);
  dragVoxels({22, 20, 12}, {38, 20, 12}, Qt::ControlModifier);
  CHECK(reaches(kRight));
  press("barrierRow", "close");
  CHECK(segmenter.marks().barrier.insideCount() == 0);

  key(Qt::Key_4);
  dragVoxels({3, 3, 12}, {30, 36, 12});
  CHECK(reaches({26, 20, 12}));
  CHECK_FALSE(reaches({34, 20, 12}));
  const Region drawn = segmenter.setup().box.value_or(Region());
  dragVoxels({30, 20, 12}, {40, 22, 12});
  CHECK(segmenter.setup().box.value_or(Region()).begin == drawn.begin);
  CHECK(reaches({34, 20, 12}));
  CHECK_FALSE(reaches(kRight));
  clickVoxel(kLeft, Qt::ControlModifier);
  CHECK(reaches(kRight));

  label({{28, 0, 0}, {33, 41, 25}});
  LabelStyle style = session.document.currentLabel().style;
  style.locked = true;
  session.document.restyleLabel(style);
  settle();
  CHECK_FALSE(reaches(kRight));
  key(Qt::Key_Z, Qt::ControlModifier);
  settle();
  CHECK(reaches(kRight));
}

TEST_CASE_METHOD(BarDriver, "A front from a label moves only so far, and takes the label's place",
                 "[tasks]") {
  label({{10, 10, 8}, {30, 24, 16}});
  useThresholds();
  settle();
  click(find("startFromLabel"));
  settle();
  CHECK(reaches(kRight));
  setParameter("margin", "4");
  settle();
  CHECK(reaches({32, 20, 12}));
  CHECK_FALSE(reaches({36, 20, 12}));
  const Mask front = segmenter.front()->snapshot.toMask();
  REQUIRE_FALSE(front.inside({20, 10, 12}));
  click(find("accept"));
  settle();
  CHECK(dice(session.document.currentLabel().voxels.toMask(), front) == 1);

  chooseFrom("presets", "finish-mask");
  CHECK(segmenter.marks().startLabel == 1);
  CHECK(segmenter.parametersInForce().isSet(setting::kMargin));
  click(find("clearSeeds"));
  CHECK(segmenter.parameters() == Parameters());
}

TEST_CASE_METHOD(BarDriver, "Competing fronts become a label each", "[tasks]") {
  useThresholds();
  settle();
  click(find("more"));
  click(reveal("compete"), QPoint(8, find("compete").height() / 2));
  dragVoxels(kLeft, {22, 20, 12});
  clickVoxel(kRight);
  REQUIRE(segmenter.setup().seeds.size() > 2);
  click(find("accept"));
  settle();
  const LabelSet& labels = session.document.labels();
  CHECK(labels.labels().size() == 2);
  CHECK(labels.valueAt({8, 20, 12}) == 1);
  CHECK(labels.valueAt({28, 20, 12}) == 1);
  CHECK(labels.valueAt({40, 20, 12}) == 2);
}

TEST_CASE_METHOD(BarDriver, "The map model follows a file, by physical position", "[tasks]") {
  const Geometry part = grid.cropped({{4, 4, 2}, {40, 36, 23}});
  writeImage(folder / "map.nii", makeImage(part, PixelType::Float32, [](const Index& at) {
               return Region{{4, 4, 4}, {20, 28, 16}}.contains(at) ? 0.9 : 0.1;
             }));
  choose("chooseMap");
  chooseFile(folder / "map.nii");
  clickVoxel(kLeft);
  REQUIRE(reaches(kLeft));
  CHECK(dice(segmenter.front()->snapshot.toMask(), maskOf({{8, 8, 6}, {24, 32, 18}})) > 0.9);
  CHECK(find("mapRow").isVisible());
}

}  // namespace isofront::test
