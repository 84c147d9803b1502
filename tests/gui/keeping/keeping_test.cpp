#include <QAbstractButton>
#include <QClipboard>
#include <QGuiApplication>
#include <QProcess>
#include <QThread>

#include "core/base/stopwatch.h"
#include "core/io/labels/label_files.h"
#include "core/io/medical/write.h"
#include "core/project/project.h"
#include "tests/gui/editing/editor.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"
#include "ui/common/wording.h"

namespace isofront::test {
namespace {

constexpr Index kOffCentre{28, 8, 16};

/// A ball towards one corner of an oblique, mirrored grid.
Image cornerBall() {
  const Geometry grid = awkwardGeometry();
  return makeImage(grid, PixelType::Int16, [&](const Index& at) {
    return distance(grid, toContinuous(at), toContinuous(kOffCentre)) < 5 ? 200 : 0;
  });
}

bool isHotPixel(QRgb pixel) {
  return qRed(pixel) > qBlue(pixel) + 90 && qRed(pixel) > qGreen(pixel) + 60;
}

/// The labelled voxels of the autosave in a folder.
std::int64_t autosavedVoxels(const std::filesystem::path& folder) {
  std::error_code absent;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder, absent)) {
    if (isProjectFile(file) && !file.filename().string().starts_with('.'))
      return readProject(file).work.labels.allVoxels().insideCount();
  }
  return 0;
}

}  // namespace

TEST_CASE_METHOD(Editor, "Job 4: segment a sarcoma on the PET, and read its statistics on both images",
                 "[data]") {
  const std::filesystem::path data = dataFolder() / "medical/sarcoma_pet_mr_ct";
  window->open({data / "ct.nii.gz"});
  settle();
  constexpr Index kTumour{80, 71, 24};
  constexpr Index kHottest{60, 71, 24};
  const int plain = patchOf(picture(slice(2)), isHotPixel).count;
  showTask("Layers");
  chooseFrom("addLayer", "addImageLayer");
  chooseFile(data / "pet.nii.gz");
  const Patch uptake = patchOf(picture(slice(2)), isHotPixel);
  CHECK(uptake.count > plain + 500);
  CHECK((uptake.centre - placeOf(2, kTumour)).manhattanLength() < 30);

  click(find("drivesSolver"), QPoint(8, 10));
  settle();
  select("model", "Threshold");
  click(slice(0), placeOf(0, kHottest));
  settle();
  setParameter("smoothness", "0");
  setParameter("lower", "3");
  setParameter("upper", "30");
  settle();
  CHECK(segmenter.parameters().number(setting::kLower) == 3);
  key(Qt::Key_Return);
  settle();
  const LabelSet expert = readLabels(data / "ct_labels.nii.gz").labels;
  // The contour holds a necrotic core and not the PET's blur: SciPy's threshold of the PET gives 0.60 too.
  CHECK(dice(voxels().toMask(), expert.allVoxels().toMask()) == Approx(0.6).margin(0.02));
  // SciPy's size and centre of that region, in voxels of the CT. One of the PET is 5.6 of them wide.
  CHECK(voxels().insideCount() == Approx(22986).epsilon(0.03));
  constexpr ContinuousIndex kCentre{77.3, 73.1, 23.1};
  ContinuousIndex centre{};
  forEachVoxel(session.document.geometry().region(), [&, &label = voxels()](const Index& at) {
    for (int axis = 0; axis < 3 && label.inside(at); ++axis) centre[axis] += static_cast<double>(at[axis]);
  });
  for (int axis = 0; axis < 3; ++axis)
    CHECK(centre[axis] / voxels().insideCount() == Approx(kCentre[axis]).margin(0.5));

  key(Qt::Key_M);
  CHECK(measure(0, "Mean").toDouble() == Approx(45).margin(35));  // Soft tissue, in HU.
  CHECK(measure(1, "Max").toDouble() == Approx(21.676).margin(0.01));
  const Image pet = readImage(data / "pet.nii.gz").image;
  const Geometry& ct = session.document.geometry();
  double sum = 0;
  double count = 0;
  forEachVoxel(pet.geometry().region(), [&](const Index& at) {
    if (!voxels().inside(nearestVoxel(ct.toIndex(pet.geometry().toPoint(toContinuous(at)))))) return;
    sum += pet.at(at);
    ++count;
  });
  CHECK(measure(1, "Mean").toDouble() == Approx(sum / count).epsilon(0.01));
}

TEST_CASE_METHOD(Editor, "A phantom's uptake is segmented on its PET, and measured on both images",
                 "[guide]") {
  const Geometry fine{.size = {161, 121, 61}, .spacing = {1.5, 1.5, 2.5}};
  const Geometry coarse{.size = {48, 38, 38}, .spacing = {5, 5, 4}, .origin = {2, -3, 1}};
  constexpr Index kLesion{104, 50, 30};
  const auto phantom = [&](const Geometry& grid, const auto& value) {
    return makeImage(grid, PixelType::Float32, [&](const Index& at) {
      const Point point = grid.toPoint(toContinuous(at));
      const double fromAxis = std::hypot((point[0] - 120) / 1.35, point[1] - 90);
      return value(fromAxis, distance(fine, fine.toIndex(point), toContinuous(kLesion)));
    });
  };
  writeImage(folder / "pet.nii", phantom(coarse, [](double fromAxis, double fromLesion) {
               return fromAxis < 80 ? 1 + 12 * std::exp2(-std::pow(fromLesion / 22, 2)) : 0;
             }));
  open(phantom(fine,
               [](double fromAxis, double) {
                 return fromAxis < 10 ? 400.0 : fromAxis < 68 ? 50.0 : fromAxis < 80 ? -90.0 : -1000.0;
               }),
       "ct.nii");
  session.view.set(&Appearance::window, {-160, 240});
  key(Qt::Key_L, Qt::ControlModifier | Qt::ShiftModifier);
  chooseFile(folder / "pet.nii");
  showTask("Layers");
  click(find("drivesSolver"), QPoint(8, 10));
  settle();
  select("model", "Threshold");
  strokeVoxels(0, {kLesion});
  setParameter("upper", "30");
  setParameter("smoothness", "0");
  setParameter("lower", "7");
  settle();
  key(Qt::Key_Return);
  settle();
  rename("Lesion");
  key(Qt::Key_M);
  const Mask halfOfPeak = makeMask(
      fine, [&](const Index& at) { return distance(fine, toContinuous(at), toContinuous(kLesion)) < 22; });
  CHECK(dice(voxels().toMask(), halfOfPeak) > 0.95);
  CHECK(measure(0, "Median").toDouble() == 50);
  CHECK(measure(1, "Max").toDouble() == Approx(13).margin(0.2));
  showTask("Layers");
  illustrate("pet");
}

TEST_CASE_METHOD(Editor, "What is saved under the proposed names comes back with its case") {
  writeImage(folder / "case.2.nii.gz", cornerBall());
  open(cornerBall(), "case.1.nii.gz");
  key(Qt::Key_6);
  stroke(slice(0), {slice(0).rect().center()});
  const SparseMask painted = voxels();
  REQUIRE(painted.insideCount() > 0);
  key(Qt::Key_PageDown, Qt::ControlModifier);
  for (const auto* button : dialog().findChildren<QAbstractButton*>())
    CHECK(button->width() >= button->sizeHint().width());
  answer("Cancel");
  key(Qt::Key_E, Qt::ControlModifier);
  answer("Save");
  settle();
  CHECK(std::filesystem::exists(folder / "case.1_labels.nii.gz"));
  for (const Qt::Key way : {Qt::Key_PageDown, Qt::Key_PageUp}) {
    key(way, Qt::ControlModifier);
    settle();
    CHECK((voxels() == painted) == (way == Qt::Key_PageUp));
  }
}

TEST_CASE("Job 5: kill the process in the middle of an edit, start again, and recover") {
  const ScratchFolder home;
  writeImage(home / "patient.nii.gz", cornerBall());
  const std::filesystem::path recovery = home / "isofront/recovery";
  QProcess program;
  program.start(
      "env", {"XDG_STATE_HOME=" + ui::pathText(home.path()), "XDG_CONFIG_HOME=" + ui::pathText(home.path()),
              ui::text(builtProgram("isofront")), ui::pathText(home / "patient.nii.gz")});
  REQUIRE(program.waitForStarted());
  const auto act = [&](const std::string& actions) {
    const std::string search = "timeout 60 xdotool search --sync --onlyvisible --all --pid ";
    REQUIRE(runProgram({"sh", "-c",
                        search + std::to_string(program.processId()) + " --name patient windowfocus --sync " +
                            actions})
                .status == 0);
  };
  act("sleep 0.3 key 6 mousemove --window %1 340 260 mousedown 1 mousemove_relative 30 20 mouseup 1");
  const Stopwatch sinceStroke;
  while (autosavedVoxels(recovery) == 0 && sinceStroke.seconds() < 30) QThread::msleep(100);
  const std::int64_t painted = autosavedVoxels(recovery);
  act("mousedown 1 mousemove_relative 2 2");
  program.kill();
  program.waitForFinished();
  runProgram({"xdotool", "mouseup", "1", "mousemove", "1900", "1100"});
  REQUIRE(painted > 0);

  Editor user;
  user.window->startAutosave(recovery);
  Editor::answer("Recover");
  Editor::waitUntil([&] { return user.session.document.isOpen(); });
  user.settle();
  CHECK(user.session.document.scan()->name() == "patient");
  CHECK(user.voxels().insideCount() >= painted);
  CHECK(user.window->windowTitle().endsWith("•"));

  user.key(Qt::Key_Q, Qt::ControlModifier);
  Editor::answer("Save Project");
  user.chooseFile(home / "work");
  Editor::waitUntil([&] { return !user.window->isVisible(); });
  CHECK(readProject(home / "work.isofront").work.labels.at(1).voxels == user.voxels());
  user.window.reset();
  CHECK(std::filesystem::is_empty(recovery));
}

TEST_CASE_METHOD(Editor, "The File menu keeps a recipe, a command, a screenshot and a project") {
  open(cornerBall());
  session.view.setCrosshair(kOffCentre);
  click(slice(0), placeOf(0, kOffCentre));
  settleSurface();
  choose("saveRecipe");
  chooseFile(folder / "recipe");
  REQUIRE(runCli({"run", folder / "recipe.json", folder / "image.nii.gz", "-o", folder / "out"}).status == 0);
  CHECK(dice(Mask::whereNonZero(readImage(folder / "out/image_mask.nii.gz").image),
             segmenter.front()->snapshot.toMask()) == 1);
  choose("copyCommand");
  settle();
  CHECK_THAT(QGuiApplication::clipboard()->text().toStdString(), mentions("--seed=28,8,16"));
  key(Qt::Key_F12);
  chooseFile(folder / "views");
  CHECK(patchOf(QImage(ui::pathText(folder / "views.png")), isFrontPixel).count > 1000);

  drag(surface(), Qt::LeftButton, {100, 100}, {160, 120});
  const CameraPose pose = session.scene.pose().value();
  key(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
  chooseFile(folder / "work");
  drag(surface(), Qt::LeftButton, {100, 100}, {160, 120});
  std::filesystem::rename(folder / "image.nii.gz", folder / "renamed.nii.gz");
  choose("openProject");
  chooseFile(folder / "work.isofront");
  answer("Find It…");
  chooseFile(folder / "renamed.nii.gz");
  CHECK(segmenter.setup().seeds.size() == 1);
  CHECK(session.scene.pose().value().sight[0] == Approx(pose.sight[0]));
  CHECK(window->findChild<QAction*>("chooseDevice")->isChecked());
}

TEST_CASE_METHOD(Editor, "The volume, the slice planes and curves appear in 3D where the voxels are") {
  open(cornerBall());
  const Point centre = session.document.geometry().toPoint(toContinuous(kOffCentre));
  const auto distanceFromBall = [&](const std::function<bool(QRgb)>& test) {
    settleSurface();
    QImage seen = picture(surface());
    for (int y = seen.height() - 90; y < seen.height(); ++y)  // The marker.
      std::fill_n(reinterpret_cast<QRgb*>(seen.scanLine(y)), 90, 0);
    const CameraPose pose = session.scene.pose().value();
    const auto place = pose.project(centre);
    const QPointF expected = QRectF(surface().rect()).center() +
                             QPointF(place[0], -place[1]) * surface().height() / (2 * pose.halfHeight);
    return (patchOf(seen, test).centre - expected).manhattanLength();
  };
  const auto isBright = [](QRgb pixel) { return qRed(pixel) > 110; };
  chooseFrom("sceneOptions", "volumeMaximum");
  CHECK(distanceFromBall(isBright) < 5);
  click(surface(),
        patchOf(picture(surface()), [](QRgb pixel) { return qRed(pixel) > 224; }).centre.toPoint());
  CHECK(session.document.image().at(session.view.crosshair()) == 200);

  chooseFrom("sceneOptions", "volumeNone");
  session.scene.setCurves("line", {{{centre, {centre[0] + 1, centre[1], centre[2] + 1}}, {1, 1}}});
  CHECK(distanceFromBall([](QRgb pixel) { return qRed(pixel) > qBlue(pixel) + 60; }) < 8);
  session.scene.setCurves("line", {});
  session.view.setCrosshair(kOffCentre);
  chooseFrom("sceneOptions", "slicePlanes");
  CHECK(distanceFromBall(isBright) < 6);
}

}  // namespace isofront::test
