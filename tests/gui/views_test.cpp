#include <QAbstractSpinBox>
#include <QComboBox>
#include <QMenu>
#include <QToolButton>
#include <cmath>
#include <numbers>

#include "tests/gui/driver.h"
#include "tests/support/fixtures.h"
#include "ui/surface/axes_marker.h"

namespace isofront::test {
namespace {

/// Grey, with a white ball.
Image markedImage(const Geometry& grid, const Index& mark, double radius) {
  return makeImage(grid, PixelType::UInt8, [&](const Index& at) {
    return distance(grid, toContinuous(at), toContinuous(mark)) < radius ? 200 : at[0] == 0 ? 0 : 60;
  });
}

bool isWhite(QRgb pixel) {
  return qRed(pixel) > 240 && qBlue(pixel) > 240;
}

}  // namespace

TEST_CASE_METHOD(Driver,
                 "A mark in an oblique, mirrored, unequally spaced volume shows under the right letters",
                 "[scaled]") {
  const Geometry grid = awkwardGeometry({75, 55, 35});
  const ContinuousIndex middle{37, 27, 17};
  Point rightAnteriorSuperior = grid.toPoint(middle);
  rightAnteriorSuperior[0] -= 13;
  rightAnteriorSuperior[1] -= 13;
  rightAnteriorSuperior[2] += 13;
  const Index mark = nearestVoxel(grid.toIndex(rightAnteriorSuperior));
  open(markedImage(grid, mark, 7));
  session.view.setCrosshair(mark);

  const std::array<std::string, 3> leftAndTop{"RA", "AS", "RS"};
  for (int view = 0; view < 3; ++view) {
    INFO("view " << view);
    const ui::SliceFrame frame = slice(view).frame();
    const Patch ball = patchOf(picture(slice(view)), isWhite);
    const QPointF offset = (ball.centre - QRectF(slice(view).rect()).center()) / frame.scale;
    CHECK(std::string{frame.plane.letters[0][0], frame.plane.letters[2][0]} == leftAndTop[view]);
    CHECK(offset.x() < -1);
    CHECK(offset.y() < -1);
    for (int side = 0; side < 2; ++side) {  // In millimetres, so the aspect is true.
      const int axis = frame.plane.axes[side];
      const double expected = std::abs(static_cast<double>(mark[axis]) - middle[axis]) * grid.spacing[axis];
      CHECK(-(side == 0 ? offset.x() : offset.y()) == Approx(expected).margin(0.2));
    }
    CHECK(std::sqrt(ball.count / std::numbers::pi) / frame.scale / frame.pixelRatio ==
          Approx(6.6).margin(0.5));
  }

  session.segmenter.setParameters(Parameters().set(setting::kModel, "threshold"));
  click(slice(1), patchOf(picture(slice(1)), isWhite).centre.toPoint());
  CHECK(session.segmenter.setup().seeds.at(0).centre == mark);
  settleSurface();
  // The camera looks from the front, the left and above, so right and superior are to the left and up.
  const QImage solid = picture(surface());
  const Patch ball = patchOf(solid, isFrontPixel);
  CHECK(ball.centre.x() < surface().width() / 2.0 - 20);
  CHECK(ball.centre.y() < surface().height() / 2.0 - 20);
  const CameraPose pose = session.scene.pose().value_or(CameraPose());
  QPointF byLetters = QRectF(surface().rect()).center();
  for (const ui::AxesMarker::Tip& tip : find<ui::AxesMarker>("axes").tips()) {
    if (tip.letter != QChar("RAS"[tip.axis])) continue;
    const double lps = grid.toPoint(toContinuous(mark))[tip.axis] - pose.focus[tip.axis];
    byLetters += (tip.axis == 2 ? lps : -lps) * tip.direction * surface().height() / (2 * pose.halfHeight);
  }
  CHECK((ball.centre - byLetters).manhattanLength() < 4);
  CHECK(qBlue(solid.pixel((ball.centre * solid.devicePixelRatio()).toPoint())) >
        150);  // Lit, so it faces outwards.
  session.view.setCrosshair({});
  click(surface(), ball.centre.toPoint());
  CHECK(distance(grid, toContinuous(session.view.crosshair()), toContinuous(mark)) ==
        Approx(6.5).margin(1.5));
}

TEST_CASE_METHOD(Driver, "The mouse and the keys follow ITK-SNAP's habits") {
  open(markedImage(awkwardGeometry(), {18, 14, 11}, 8));
  const ViewState& view = session.view;
  const QPoint middle = slice(0).rect().center();
  wheel(slice(0), 3);
  CHECK(view.crosshair() == Index{18, 14, 14});
  wheel(slice(0), -3);
  key(Qt::Key_1);
  click(slice(0), placeOf(0, {20, 12, 11}));
  CHECK(view.crosshair() == Index{20, 12, 11});
  CHECK(session.segmenter.setup().seeds.empty());
  CHECK_THAT(textOf("probe"), mentions("20, 12, 11") && mentions("Value 200"));

  const Patch before = patchOf(picture(slice(0)), isWhite);
  drag(slice(0), Qt::RightButton, middle, middle + QPoint(0, 120));
  CHECK(patchOf(picture(slice(0)), isWhite).count == Approx(before.count / 4).epsilon(0.1));
  drag(slice(0), Qt::MiddleButton, middle, middle + QPoint(40, 0));
  CHECK(patchOf(picture(slice(0)), isWhite).centre.x() == Approx(before.centre.x() + 40).margin(1.5));

  key(Qt::Key_W);
  drag(slice(0), Qt::LeftButton, middle, middle + QPoint(250, 0));
  CHECK(view.appearance().window.width() == Approx(400));
  CHECK(patchOf(picture(slice(0)), isWhite).count == 0);
  click(find("displayLevel"));
  enter("-0,5");
  CHECK(view.appearance().window.middle() == Approx(-0.5));

  key(Qt::Key_2);
  const int width = slice(2).width();
  doubleClick(slice(2), middle);
  CHECK(slice(2).width() > 1.9 * width);
  CHECK(session.segmenter.setup().seeds.empty());
  doubleClick(slice(2), middle);
  CHECK(slice(2).width() == width);
}

TEST_CASE_METHOD(Driver, "A long warning does not move the views") {
  open(markedImage(awkwardGeometry(), {18, 14, 11}, 7));
  const int width = slice(0).width();
  session.segmenter.setParameters(Parameters().set(setting::kLower, 1).set(setting::kUpper, 20));
  session.segmenter.addSeed({{18, 14, 11}});
  settle();
  REQUIRE_FALSE(session.segmenter.front()->warnings.empty());
  CHECK(slice(0).width() == width);
}

TEST_CASE_METHOD(Driver, "Each model shows its own controls, and a preset leaves a missing threshold open") {
  open(makeImage(awkwardGeometry(), PixelType::Int16,
                 [](const Index& at) { return at[0] < 20 ? 0 : 100 * at[0] - 1500; }));
  auto& models = *find("model").findChild<QComboBox*>();
  for (const std::string& model : setting::kModel.choiceList()) {
    INFO(model);
    models.setFocus();
    CHECK(session.segmenter.parameters().choice(setting::kModel) == model);
    CHECK_NOTHROW(find(QString::fromStdString(std::string(setting::ofModel(model).front()->name))));
    key(Qt::Key_Down);
    settle();
  }
  for (QAbstractSpinBox* field : find("tasks").findChildren<QAbstractSpinBox*>()) field->setFocus();
  CHECK(session.segmenter.parameters().values().size() == 1);         // Visiting a field sets nothing.
  find<QToolButton>("presets").menu()->actions().front()->trigger();  // Bone.
  click(slice(0), placeOf(0, {22, 14, 11}));
  settle();
  CHECK(session.segmenter.front()->snapshot.inside({35, 14, 11}));
  CHECK_FALSE(session.segmenter.front()->snapshot.inside({17, 14, 11}));
}

TEST_CASE_METHOD(Driver, "A picture has one view, in which Live mode follows the controls") {
  const Geometry grid{.size = {90, 61, 1}, .spacingKnown = false, .orientationKnown = false};
  open(markedImage(grid, {20, 20, 0}, 12), "picture.png");
  CHECK_THROWS(slice(1));
  CHECK_THROWS(surface());
  session.segmenter.setParameters(Parameters().set(setting::kModel, "threshold"));
  click(slice(0), placeOf(0, {20, 20, 0}));
  setParameter("lower", "130");
  setParameter("upper", "270");
  settle();
  CHECK_FALSE(session.document.hasLabelledVoxels());  // Return in a field accepts nothing.
  CHECK(session.segmenter.front()->status.voxels == Approx(std::numbers::pi * 12 * 12).epsilon(0.06));
  const Patch overlay = patchOf(picture(slice(0)), isFrontPixel);
  CHECK((overlay.centre - placeOf(0, {20, 20, 0})).manhattanLength() < 3);
  CHECK(overlay.centre.y() < slice(0).height() / 2.0);
  key(Qt::Key_S);
  CHECK(patchOf(picture(slice(0)), isFrontPixel).count == 0);

  setParameter("lower", "300");
  settle();
  CHECK(textOf("result") == session.segmenter.problem());
  CHECK_FALSE(find("accept").isEnabled());
}

}  // namespace isofront::test
