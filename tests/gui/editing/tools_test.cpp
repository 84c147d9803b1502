#include <QAction>
#include <QMenu>

#include "core/edit/drawing.h"
#include "core/io/files/text_file.h"
#include "tests/gui/editing/editor.h"
#include "tests/support/fixtures.h"

namespace isofront::test {
namespace {

/// A window on an awkward grid that is 100 up to i = 30, and 200 from there.
struct StepEditor : Editor {
  StepEditor() {
    open(makeImage(grid, PixelType::Int16, [](const Index& at) { return at[0] < 30 ? 100 : 200; }));
    while (slice(view).frame().plane.normal != 2) ++view;
  }

  [[nodiscard]] SparseMask block(const Region& region) const {
    return {grid, region, std::vector<std::uint8_t>(region.voxelCount(), 1)};
  }
  void give(std::int32_t value, const SparseMask& given) {
    LabelSet labels = session.document.labels();
    labels.put({LabelStyle::standard(value), given});
    session.document.editLabels("Import", labels);
  }

  Geometry grid = awkwardGeometry({61, 45, 21});
  int view = 0;  ///< The one that shows k = 10.
};

bool isReddish(QRgb pixel) {
  return qRed(pixel) > qGreen(pixel) + 30 && qRed(pixel) > qBlue(pixel) + 30;
}

}  // namespace

TEST_CASE_METHOD(StepEditor, "The brush paints flat, in 3D and within a range, by the rule", "[editing]") {
  key(Qt::Key_6);
  strokeVoxels(view, {{10, 10, 10}, {30, 10, 10}, {50, 10, 10}});
  CHECK(voxels().bounds().size()[2] == 1);
  CHECK(voxels().inside({20, 11, 10}));
  CHECK((patchOf(picture(slice(view)), isReddish).centre - placeOf(view, {30, 10, 10})).manhattanLength() <
        12);
  CHECK(find("undo").toolTip().startsWith("Undo Paint"));
  key(Qt::Key_Z, Qt::ControlModifier);
  CHECK(voxels().insideCount() == 0);

  tick("brush-ball");
  tick("brush-range");
  for (int press = 0; press < 3; ++press) key(Qt::Key_Plus);
  strokeVoxels(view, {{10, 20, 10}, {50, 20, 10}});
  CHECK(voxels().bounds().size()[2] > 1);
  CHECK(voxels().bounds().end[0] == 30);
  setParameter("brush-lowest", "150");
  strokeVoxels(view, {{10, 35, 10}, {50, 35, 10}});
  CHECK(voxels().inside({40, 35, 10}));
  CHECK_FALSE(voxels().inside({20, 35, 10}));
  tick("brush-range");

  key(Qt::Key_L, Qt::ControlModifier);
  const SparseMask first = voxels();
  select("paintRule", "Unlabelled voxels only");
  strokeVoxels(view, {{20, 5, 10}, {20, 40, 10}});
  CHECK(voxels() == first);
  CHECK(voxels(2).intersected(first).insideCount() == 0);
  select("paintRule", "All labels");
  strokeVoxels(view, {{20, 5, 10}, {20, 40, 10}});
  CHECK_FALSE(voxels().inside({20, 20, 10}));

  key(Qt::Key_7);
  strokeVoxels(view, {{10, 20, 10}, {20, 20, 10}});
  CHECK(session.document.labels().valueAt({20, 20, 10}) == 0);
  CHECK(voxels().inside({10, 20, 10}));
  strokeVoxels(view, {{10, 20, 10}}, Qt::ShiftModifier);
  CHECK_FALSE(voxels().inside({10, 20, 10}));

  LabelStyle style = session.document.currentLabel().style;
  style.locked = true;
  session.document.restyleLabel(style);
  strokeVoxels(view, {{20, 5, 10}});
  CHECK(voxels(2).inside({20, 5, 10}));
  CHECK_THAT(textOf("noticeText"), mentions("locked"));
}

TEST_CASE_METHOD(StepEditor, "Polygons on two slices are filled between, and scissors cut through",
                 "[editing]") {
  key(Qt::Key_8);
  for (const Index& corner : {Index{10, 10, 10}, {40, 10, 10}, {55, 40, 10}}) strokeVoxels(view, {corner});
  key(Qt::Key_Backspace);
  for (const Index& corner : {Index{40, 30, 10}, {10, 40, 10}}) strokeVoxels(view, {corner});
  strokeVoxels(view, {{10, 40, 10}, {10, 30, 10}});  // Moves the corner.
  CHECK(voxels().insideCount() == 0);
  key(Qt::Key_Return);
  CHECK(voxels().insideCount() == Approx(30 * 20).epsilon(0.09));
  strokeVoxels(view, {{50, 5, 10}});
  key(Qt::Key_Escape);
  scrollTo(view, {0, 0, 16});
  strokeVoxels(view, {{10, 10, 16}, {40, 10, 16}, {40, 30, 16}, {10, 30, 16}, {10, 13, 16}});
  operate("between");
  CHECK(voxels().insideCount() == Approx(30 * 20 * 7).epsilon(0.09));

  const SparseMask whole = voxels();
  key(Qt::Key_9);
  const std::vector<Index> loop{{25, 5, 16}, {45, 5, 16}, {45, 35, 16}, {25, 35, 16}, {25, 8, 16}};
  strokeVoxels(view, loop);
  CHECK(voxels().bounds().end[0] == Approx(25.5).margin(0.6));
  const SparseMask left = voxels();
  key(Qt::Key_Z, Qt::ControlModifier);
  tick("keep-inside");
  strokeVoxels(view, loop);
  CHECK(voxels() == whole.subtracted(left));
}

TEST_CASE_METHOD(StepEditor, "Scissors in the 3D view cut along the line of sight", "[editing]") {
  give(1, block({{5, 5, 3}, {55, 40, 18}}));
  const SparseMask whole = voxels();
  settleSurface();
  key(Qt::Key_9);
  const QPoint middle = surface().rect().center();
  const int bottom = surface().height() - 2;
  stroke(surface(), {{middle.x(), 2}, {middle.x(), bottom}, {2, bottom}, {2, 2}});
  settleSurface();
  REQUIRE(session.scene.pose());
  const CameraPose pose = session.scene.pose().value_or(CameraPose());
  const auto rightOf = [&](double limit) {
    return voxelsWhere(
        whole, [&](const Index& at) { return pose.project(grid.toPoint(toContinuous(at)))[0] > limit; });
  };
  CHECK(rightOf(1).subtracted(voxels()).insideCount() == 0);
  CHECK(voxels().subtracted(rightOf(-1)).insideCount() == 0);
  CHECK(patchOf(picture(surface()), isReddish).centre.x() > middle.x() + 15);
}

TEST_CASE_METHOD(StepEditor, "Each operation on a whole label is one named step", "[editing]") {
  const SparseMask solid = block({{5, 5, 3}, {30, 30, 15}});
  const SparseMask island = block({{40, 5, 3}, {50, 15, 8}});
  const SparseMask start = solid.subtracted(block({{10, 10, 8}, {13, 13, 10}}))
                               .united(island)
                               .united(block({{55, 40, 3}, {56, 41, 4}}));
  give(1, start);
  showTask("Edit");
  operate("islands", {{"island-action", "Remove small"}});
  operate("holes");
  CHECK(voxels() == solid.united(island));
  operate("islands", {{"island-action", "Split into labels"}});
  CHECK(voxels(2) == island);
  for (const auto& [voxel, value] : {std::pair(Index{45, 10, 5}, 2), {{6, 6, 6}, 1}}) {
    session.view.setCrosshair(voxel);
    key(Qt::Key_L);
    CHECK(session.document.currentLabel().style.value == value);
  }
  operate("combine");
  CHECK(voxels() == solid.united(island));
  operate("islands", {{"island-action", "Keep largest"}});
  CHECK(voxels() == solid);
  operate("margin");
  CHECK(voxels().bounds().size()[2] > solid.bounds().size()[2]);
  operate("margin", {{"margin-way", "Shrink"}});
  CHECK(voxels().bounds() == solid.bounds());
  give(2, block({{0, 0, 0}, {20, 45, 21}}));
  operate("combine", {{"combination", "Difference"}});
  CHECK(voxels().bounds().begin[0] == 20);
  click(reveal("smoothOperation"));
  setParameter("smooth-scale", "2");
  operate("smooth");
  CHECK_FALSE(voxels().inside({20, 5, 3}));

  click(find("history"));
  auto& steps = dynamic_cast<QMenu&>(*QApplication::activePopupWidget());
  QStringList names;
  for (const QAction* step : steps.actions().first(10)) names << step->text().remove("Undo ");
  CHECK(names.join(", ").toStdString() ==
        "Smooth, Difference, Import, Shrink, Grow, Islands, Union, Split Islands, Fill Holes, Islands");
  steps.setActiveAction(steps.actions()[9]);
  click(steps, steps.actionGeometry(steps.actions()[9]).center());
  CHECK(voxels() == start);
  CHECK(session.document.labels().labels().size() == 1);
}

TEST_CASE_METHOD(StepEditor, "The ruler, the table and the CSV file give known measures", "[editing]") {
  key(Qt::Key_0);
  strokeVoxels(view, {{10, 10, 10}, {40, 20, 10}});
  strokeVoxels(view, {{40, 20, 10}, {50, 40, 10}});
  REQUIRE(session.measuring.rulers().size() == 1);
  CHECK(session.measuring.rulers()[0].length() ==
        Approx(distance(grid, {10, 10, 10}, {50, 40, 10})).margin(0.5));
  strokeVoxels(view, {{10, 10, 10}}, Qt::ControlModifier);
  CHECK(session.measuring.rulers().empty());
  key(Qt::Key_Z, Qt::ControlModifier);
  CHECK(session.measuring.rulers().size() == 1);

  give(1, block({{20, 5, 3}, {40, 25, 13}}));
  rename("=1+1");
  key(Qt::Key_M);
  CHECK(measure(0, "Volume, ml").toDouble() == Approx(4 * grid.voxelVolume()).epsilon(1e-3));
  CHECK(measure(0, "Mean") == "150");
  session.layers.add(
      {"dose",
       std::make_shared<Scan>(
           Scan{"dose.nii", {}, makeImage(grid, PixelType::Int16, [](const Index& at) { return at[2]; })})});
  CHECK(measure(1, "Image") == "dose");
  CHECK(measure(1, "Max") == "12");
  chooseFrom("compare", "compareWithPresent");
  CHECK(measure(0, "Dice") == "1");
  key(Qt::Key_6);
  strokeVoxels(view, {{45, 35, 10}});
  CHECK(measure(0, "Dice").toDouble() == Approx(8000.0 / (4000 + voxels().insideCount())).epsilon(1e-4));
  click(find("exportMeasures"));
  chooseFile(folder / "measures");
  CHECK_THAT(readTextFile(folder / "measures.csv"),
             mentions("hausdorff95_mm") && mentions("1,\"'=1+1\",\"dose\""));
}

TEST_CASE_METHOD(StepEditor, "The tint marks the voxels between the thresholds, before any seed",
                 "[editing]") {
  const auto tinted = [&] {
    return patchOf(picture(slice(view)), [](QRgb pixel) { return qBlue(pixel) > qGreen(pixel) + 25; });
  };
  setParameter("lower", "150");
  CHECK(tinted().count == 0);
  key(Qt::Key_T);
  CHECK((tinted().centre - placeOf(view, {45, 22, 10})).manhattanLength() < 4);
  setParameter("lower", "50");
  setParameter("upper", "150");
  CHECK((tinted().centre - placeOf(view, {15, 22, 10})).manhattanLength() < 6);
}

}  // namespace isofront::test
