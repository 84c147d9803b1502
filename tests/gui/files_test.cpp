#include <QComboBox>
#include <QDropEvent>
#include <QListWidget>
#include <QMimeData>
#include <QTreeView>
#include <QWindow>
#include <fstream>
#include <random>

#include "core/io/labels/label_files.h"
#include "core/io/labels/label_table.h"
#include "core/io/medical/write.h"
#include "tests/gui/driver.h"
#include "tests/support/fixtures.h"
#include "ui/common/wording.h"
#include "ui/panels/label_model.h"

namespace isofront::test {
namespace {

constexpr Index kLeftBall{10, 14, 11};
constexpr Index kRightBall{27, 14, 11};

int ballAt(const Index& at) {
  const auto within = [&](const Index& centre) {
    return distance(awkwardGeometry(), toContinuous(at), toContinuous(centre)) < 5.5;
  };
  return within(kLeftBall) ? 1 : within(kRightBall) ? 2 : 0;
}

Image twoBalls() {
  return makeImage(awkwardGeometry(), PixelType::Int16, [](const Index& at) { return 100 * ballAt(at); });
}

QPoint cellOf(const QTreeView& list, int row, int column) {
  return list.visualRect(list.model()->index(row, column)).center();
}

bool isRedPixel(QRgb pixel) {
  return qRed(pixel) > qGreen(pixel) + 40 && qRed(pixel) > qBlue(pixel) + 40;
}

void dropOn(QWidget& window, const std::filesystem::path& file) {
  QMimeData data;
  data.setUrls({QUrl::fromLocalFile(file.c_str())});
  const QPoint place(300, 300);
  QDragEnterEvent entering(place, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
  QDropEvent dropping(place, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
  QApplication::sendEvent(window.windowHandle(), &entering);
  QApplication::sendEvent(window.windowHandle(), &dropping);
  CHECK(dropping.dropAction() == Qt::CopyAction);
}

}  // namespace

TEST_CASE_METHOD(Driver, "Of the files after an image, a scan becomes a layer and labels are imported") {
  std::mt19937 random(1);
  std::normal_distribution noise(GENERATE(0.0, 200.0), 10.0);
  writeImage(folder / "scan.nrrd",
             makeImage(awkwardGeometry(), GENERATE(PixelType::Int16, PixelType::Float32),
                       [&](const Index& at) { return noise(random) + 100 * ballAt(at); }));
  writeImage(folder / "labels.nrrd", twoBalls());
  window->open({folder / "scan.nrrd", folder / "scan.nrrd", folder / "labels.nrrd"});
  settle();
  CAPTURE(noise.mean(), pixelBytes(session.document.image().type()));
  CHECK(session.layers.all().size() == 1);
  CHECK(session.document.labels().labels().size() == 2);
}

TEST_CASE("Measures and counts group their digits alike") {
  CHECK(ui::groupedText(193893.2) == ui::countText(193893));
  CHECK(ui::groupedText(-193893) == "-" + ui::countText(193893));
  CHECK(ui::groupedText(1938.2) == ui::countText(1938));
  CHECK(ui::groupedText(0.12345) == ui::numberText(0.12345));
}

TEST_CASE_METHOD(Driver, "Two structures become two labels, which every export holds") {
  open(twoBalls());
  session.segmenter.setParameters(Parameters().set(setting::kModel, "threshold"));
  click(slice(0), placeOf(0, kLeftBall));
  settle();
  const Mask first = session.segmenter.front()->snapshot.toMask();
  choose("exportPhi");
  chooseFile(folder / "phi.nrrd");
  waitUntil([&] { return std::filesystem::exists(folder / "phi.nrrd"); });
  const Image phi = readImage(folder / "phi.nrrd").image;
  CHECK(dice(makeMask(phi.geometry(), [&](const Index& at) { return phi.at(at) < 0; }), first) == 1);
  key(Qt::Key_Return);
  settle();
  click(find("addLabel"));
  click(slice(0), placeOf(0, kRightBall));
  key(Qt::Key_Return);
  settle();
  auto& list = find<QTreeView>("labels");
  doubleClick(*list.viewport(), cellOf(list, 1, ui::LabelModel::kName));
  enter("<b>S & D, 1</b>");
  waitUntil([&] { return session.document.currentLabel().style.name == "<b>S & D, 1</b>"; });
  const LabelSet labels = session.document.labels();
  CHECK(dice(labels.at(1).voxels.toMask(), first) == 1);
  CHECK(labels.valueAt(kRightBall) == 2);
  CHECK(session.hasUnsavedWork());

  key(Qt::Key_E, Qt::ControlModifier);
  chooseFile(folder / "both.seg.nrrd");
  const LabelSet read =
      readLabels(folder / "both.seg.nrrd", {.image = &session.document.scan()->source}).labels;
  CHECK(read.at(1).voxels == labels.at(1).voxels);
  CHECK(read.at(2) == labels.at(2));
  CHECK_FALSE(session.hasUnsavedWork());
  choose("exportTable");
  chooseFile(folder / "names");
  CHECK(readLabelTable(folder / "names.label").at(1).name == "<b>S & D, 1</b>");
  choose("exportSurface");
  answer("Continue");
  chooseFile(folder / "ball");
  constexpr int kStlBytesPerTriangle = 50;
  CHECK(std::filesystem::file_size(folder / "ball.stl") > 300 * kStlBytesPerTriangle);
}

TEST_CASE_METHOD(Driver, "A mask that is stored flipped is imported by position, and replaces no label") {
  open(twoBalls());
  Geometry flipped = awkwardGeometry();
  const std::int64_t last = flipped.size[0] - 1;
  flipped.origin = flipped.toPoint(toContinuous({last, 0, 0}));
  for (int row = 0; row < 3; ++row) flipped.direction[3 * row] *= -1;
  writeMask(folder / "flipped.nrrd",
            makeMask(flipped, [&](const Index& at) { return ballAt({last - at[0], at[1], at[2]}) == 1; }));
  click(find("importLabels"));
  chooseFile(folder / "flipped.nrrd");
  settleSurface();
  CHECK((patchOf(picture(slice(0)), isRedPixel).centre - placeOf(0, kLeftBall)).manhattanLength() < 3);
  CHECK(patchOf(picture(surface()), isRedPixel).count > 200);
  CHECK_FALSE(session.hasUnsavedWork());
  auto& list = find<QTreeView>("labels");
  click(*list.viewport(), cellOf(list, 0, ui::LabelModel::kVisible));
  settleSurface();
  CHECK(patchOf(picture(slice(0)), isRedPixel).count == 0);
  CHECK(patchOf(picture(surface()), isRedPixel).count == 0);

  writeMask(folder / "other.nii",
            makeMask(awkwardGeometry(), [](const Index& at) { return ballAt(at) == 2; }));
  dropOn(*window, folder / "other.nii");
  answer("Labels for This Image");
  settle();
  CHECK(session.document.labels().valueAt(kLeftBall) == 1);
  CHECK(session.document.labels().valueAt(kRightBall) == 2);
  CHECK_THAT(textOf("noticeText"), mentions("1 became 2"));
  key(Qt::Key_Z, Qt::ControlModifier);
  CHECK(session.document.labels().valueAt(kRightBall) == 0);
}

TEST_CASE_METHOD(Driver, "Unsaved work survives a refusal to discard it, and a file that cannot be read") {
  writeImage(folder / "balls.nii", twoBalls());
  dropOn(*window, folder / "balls.nii");
  settle();
  click(slice(0), placeOf(0, kLeftBall));
  key(Qt::Key_Q, Qt::ControlModifier);
  answer("Cancel");
  CHECK(window->isVisible());

  std::ofstream(folder / "damaged.nii") << "no image";
  key(Qt::Key_O, Qt::ControlModifier);
  chooseFile(folder / "damaged.nii");
  answer("Discard");
  settle();
  CHECK_THAT(textOf("noticeText"), mentions("damaged.nii"));
  CHECK(session.segmenter.setup().seeds.size() == 1);

  key(Qt::Key_Q, Qt::ControlModifier);
  answer("Discard");
  waitUntil([&] { return !window->isVisible(); });
}

TEST_CASE_METHOD(Driver, "Another channel of the file keeps the seeds and drives the solver") {
  const Image balls = twoBalls();
  const Image shifted =
      makeImage(balls.geometry(), PixelType::Int16, [&](const Index& at) { return balls.at(at) + 1000; });
  writeChannels(folder / "channels.nrrd", {balls, shifted});
  window->open({folder / "channels.nrrd"});
  settle();
  session.segmenter.setParameters(Parameters().set(setting::kModel, "threshold"));
  click(slice(0), placeOf(0, kLeftBall));
  find("channels").setFocus();
  key(Qt::Key_Down);
  settle();
  CHECK_THAT(textOf("probe"), mentions("Value 1100"));
  CHECK(session.segmenter.front()->parameters.number(setting::kLower) > 900);
}

TEST_CASE_METHOD(Driver, "A folder of several series offers a choice, and DICOM SEG goes out and in again",
                 "[data]") {
  const auto path = dataFolder() / "formats/dicom/two_series_and_rtstruct";
  const std::vector<DicomSeries> series = listDicomSeries(path);
  window->open({path});
  auto& list = *dialog().findChild<QListWidget*>();
  REQUIRE(list.count() == std::ssize(series));
  const int row = list.currentRow() == 0 ? 1 : 0;
  const QImage thumbnail = list.item(row)->icon().pixmap(80).toImage();
  CHECK(patchOf(thumbnail, [](QRgb pixel) { return qGray(pixel) > 40; }).count > 100);
  click(*list.viewport(), list.visualItemRect(list.item(row)).center());
  answer("Open");
  settle();
  REQUIRE(session.document.isOpen());
  CHECK(session.document.scan()->source.dicom->seriesUid == series[row].uid);

  click(slice(0));
  key(Qt::Key_Return);
  settle();
  const SparseMask accepted = session.document.currentLabel().voxels;
  REQUIRE(accepted.insideCount() > 0);
  choose("exportLabels");
  chooseFile(folder / "seg.dcm");
  click(find("removeLabel"));
  CHECK_FALSE(session.document.hasLabelledVoxels());
  choose("importLabels");
  chooseFile(folder / "seg.dcm");
  CHECK(session.document.currentLabel().voxels == accepted);
}

}  // namespace isofront::test
