#include <QAbstractButton>
#include <QComboBox>
#include <QSlider>
#include <QTabBar>
#include <QTableView>

#include "core/io/files/text_file.h"
#include "core/io/medical/write.h"
#include "tests/gui/driver.h"
#include "tests/support/fixtures.h"
#include "ui/common/theme.h"

namespace isofront::test {
namespace {

struct ShapesDriver : Driver {
  void showPage(const QString& page) {
    QTabBar& tabs = *find("tasks").findChild<QTabBar*>();
    for (int tab = 0; tab < tabs.count(); ++tab) {
      if (tabs.tabText(tab) == "Shapes") click(tabs, tabs.tabRect(tab).center());
    }
    press(page);
  }
  void press(const QString& button) {
    click(find(button));
    settle();
  }
  /// Steps through a list with the arrow keys.
  void step(QWidget& list, Qt::Key arrow, int times) {
    list.setFocus();
    for (int i = 0; i < times; ++i) key(arrow);
  }
  void giveLabel(const std::function<bool(const Index&)>& inside) {
    LabelSet labels = session.document.labels();
    labels.paint(1, SparseMask(makeMask(session.document.geometry(), inside)));
    session.document.editLabels("Paint", labels);
  }
  [[nodiscard]] QAbstractItemModel& rowsOf(const QString& table) const {
    return *find<QTableView>(table).model();
  }
  void clickRow(const QString& name, int row) {
    auto& table = find<QTableView>(name);
    click(*table.viewport(), table.visualRect(table.model()->index(row, 1)).center());
  }
};

bool inEll(std::int64_t x, std::int64_t y) {
  return x >= -12 && y >= -16 && x <= 12 && y <= 16 && (x <= -2 || y >= 6);
}

TEST_CASE_METHOD(ShapesDriver, "One outlined object finds the others, which become separate labels") {
  // The third lacks the top of its stem, and so scores lower.
  open(makeImage({.size = {150, 100, 1}}, PixelType::UInt8, [](const Index& at) {
    const bool third = inEll(at[0] - 120, at[1] - 65) && at[1] > 57;
    return inEll(at[0] - 25, at[1] - 30) || inEll(at[1] - 35, 75 - at[0]) || third ? 200 : 40;
  }));
  showPage("showFind");
  press("findMatches");
  CHECK(rowsOf("matches").rowCount() == 0);
  CHECK_FALSE(find("labelMatches").isEnabled());

  giveLabel([](const Index& at) { return inEll(at[0] - 25, at[1] - 30); });
  const auto outlinePixels = [&] {
    return patchOf(picture(slice(0)), [](QRgb pixel) { return pixel == ui::colour::kSeed; }).count;
  };
  press("findMatches");
  REQUIRE(rowsOf("matches").rowCount() == 3);
  const int three = outlinePixels();
  QSlider& score = *find("min-score").findChild<QSlider*>();
  drag(score, Qt::LeftButton, {score.width() * 3 / 7, 8}, {score.width() * 9 / 10, 8});
  CHECK(rowsOf("matches").rowCount() == 2);
  CHECK_THAT(textOf("findState"), mentions("2 matches, and"));
  CHECK(outlinePixels() == Approx(three * 2 / 3.0).epsilon(0.15));
  setParameter("min-score", "0.6");
  clickRow("matches", 2);
  CHECK(distance(session.document.geometry(), toContinuous(session.view.crosshair()), {120, 65, 0}) < 2);

  const LabelSet before = session.document.labels();
  press("labelMatches");
  const LabelSet& labels = session.document.labels();
  REQUIRE(labels.labels().size() == 3);
  CHECK(labels.at(1) == before.at(1));
  CHECK(labels.valueAt({75, 28, 0}) == 2);
  CHECK(labels.valueAt({120, 76, 0}) == 3);
  CHECK(labels.at(2).voxels.insideCount() == Approx(before.at(1).voxels.insideCount()).epsilon(0.05));
  key(Qt::Key_Z, Qt::ControlModifier);
  CHECK(session.document.labels() == before);
}

TEST_CASE_METHOD(ShapesDriver, "Spheres need no example") {
  const Geometry grid{.size = {60, 40, 30}};
  open(makeImage(grid, PixelType::UInt8, [&](const Index& at) {
    return std::min(distance(grid, toContinuous(at), {15, 20, 15}),
                    distance(grid, toContinuous(at), {42, 20, 12})) < 8
               ? 200
               : 9;
  }));
  showPage("showFind");
  step(find("sought"), Qt::Key_Down, 4);
  press("findMatches");
  press("labelMatches");
  CHECK(session.document.labels().valueAt({15, 20, 21}) + session.document.labels().valueAt({42, 20, 6}) ==
        3);
}

TEST_CASE_METHOD(ShapesDriver, "Centrelines show in 3D by radius, with their branches") {
  const auto inTee = [](const Index& at) {
    return (std::hypot(at[1] - 12, at[2] - 12) < 6 && at[0] > 3 && at[0] < 76) ||
           (std::hypot(at[0] - 40, at[1] - 12) < 2.5 && at[2] > 12 && at[2] < 42);
  };
  open(makeImage({.size = {80, 25, 46}}, PixelType::UInt8, inTee));
  showPage("showCentrelines");
  std::string notice;
  const Connection listening = session.noticed.connect([&](const Notice& said) { notice = said.text; });
  press("findCentrelines");
  CHECK_THAT(notice, mentions("mask is empty"));

  giveLabel(inTee);
  press("findCentrelines");
  REQUIRE(rowsOf("branches").rowCount() == 3);
  CHECK(rowsOf("branches").index(0, 2).data().toDouble() == Approx(6).margin(0.5));
  settleSurface();
  const QImage scene = picture(surface());
  const Patch thick = patchOf(scene, [](QRgb p) { return qGreen(p) > 110 && qGreen(p) > qBlue(p) + 40; });
  const Patch thin = patchOf(scene, [](QRgb p) { return qBlue(p) > qGreen(p) + 15 && qBlue(p) > 80; });
  CHECK(thick.count > 100);
  CHECK(thin.count > 30);
  CHECK(thin.centre.y() < thick.centre.y() - 20);
  clickRow("branches", 2);
  CHECK(session.view.crosshair()[2] > 20);

  press("saveCentrelines");
  chooseFile(folder / "branches.csv");
  CHECK(std::ranges::count(readTextFile(folder / "branches.csv"), '\n') == 4);
  setParameter("prune", "6");
  settle();
  CHECK(rowsOf("branches").rowCount() == 1);
  press("clearCentrelines");
  CHECK(session.scene.curves().empty());
}

TEST_CASE_METHOD(ShapesDriver, "The radiograph follows the 3D camera, the voltage and the labels") {
  const Region bone{{26, 6, 14}, {34, 14, 26}}, body{{3, 3, 3}, {37, 37, 37}};
  open(makeImage({.size = {40, 40, 40}, .spacing = {3, 3, 3}}, PixelType::Int16, [&](const Index& at) {
    return bone.contains(at) ? 3000 : body.contains(at) ? -700 : -1000;
  }));
  giveLabel([&](const Index& at) { return bone.contains(at); });
  const QRgb ink = ui::toRgb(session.document.currentLabel().style.colour);
  showPage("showRadiograph");
  QWidget& view = find("radiograph");
  const auto outline = [&] { return patchOf(picture(view), [&](QRgb pixel) { return pixel == ink; }); };
  // Where the 3D view shows the bone, to within the cone's magnification.
  const auto followsCamera = [&] {
    if (!session.scene.pose()) return false;
    const CameraPose& pose = *session.scene.pose();
    const auto [right, up] = pose.project(session.document.geometry().toPoint({29.5, 9.5, 19.5}));
    const QPointF expected =
        QRectF(view.rect()).center() + QPointF(right, -up) * view.height() / (2 * pose.halfHeight);
    return outline().count > 50 && (outline().centre - expected).manhattanLength() < 8;
  };
  settleSurface();
  waitUntil(followsCamera);
  const QPointF first = outline().centre;
  drag(surface(), Qt::LeftButton, {60, 100}, {260, 100});
  waitUntil(followsCamera);
  CHECK((outline().centre - first).manhattanLength() > 20);

  const auto transmitted = [&](const std::string& name) {
    waitUntil([&] { return find("saveRadiograph").isEnabled(); });
    press("saveRadiograph");
    chooseFile(folder / name);
    const Image values = readImage(folder / name).image;
    return std::ranges::min(values.voxels<float>());
  };
  const float soft = transmitted("80.nrrd");
  const QImage at80 = picture(view);
  setParameter("kv", "140");
  waitUntil([&] { return picture(view) != at80; });
  const float hard = transmitted("140.nrrd");
  CHECK(hard > 1.5 * soft);
  step(*find("labels-as").findChild<QComboBox*>(), Qt::Key_Down, 1);
  waitUntil([&] { return outline().count == 0; });
  CHECK(transmitted("removed.nrrd") > 1.5 * hard);

  session.document.addLabel();
  step(*find("labels-as").findChild<QComboBox*>(), Qt::Key_Up, 1);
  waitUntil(followsCamera);
  click(*find("current-only").findChild<QAbstractButton*>(), QPoint(7, 9));
  waitUntil([&] { return outline().count == 0; });

  press("showFind");
  CHECK_FALSE(view.isVisible());
  CHECK(slice(2).isVisible());
}

TEST_CASE_METHOD(ShapesDriver, "An image that is not a CT gets a message in place of a radiograph") {
  open(makeImage({.size = {20, 20, 20}}, PixelType::UInt8, [](const Index& at) { return at[0]; }));
  showPage("showRadiograph");
  waitUntil([&] { return textOf("radiographState").contains("not a CT"); });
  CHECK_FALSE(find("saveRadiograph").isEnabled());
}

}  // namespace
}  // namespace isofront::test
