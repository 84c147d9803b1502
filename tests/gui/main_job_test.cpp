#include <QAbstractSpinBox>
#include <QLabel>
#include <QTest>

#include "core/document/opening.h"
#include "tests/gui/driver.h"
#include "tests/support/program.h"
#include "ui/panels/histogram_view.h"

namespace isofront::test {

TEST_CASE_METHOD(Driver, "Open the demo, seed it, move a threshold while the front runs, and save the mask") {
  const Segmenter& segmenter = session.segmenter;
  const auto tinted = [&](QWidget& view) { return patchOf(picture(view), isFrontPixel).count; };
  click(find("demoCard"));
  waitUntil([&] { return session.document.isOpen(); });
  click(find("clearSeeds"));
  settleSurface();
  CHECK(tinted(slice(0)) == 0);
  CHECK(tinted(surface()) == 0);

  click(find("animate"));
  constexpr Index kOtherSide{120, 120, 101};
  click(slice(0), placeOf(0, kOtherSide));
  REQUIRE(segmenter.setup().seeds.size() == 1);
  CHECK(segmenter.setup().seeds[0].centre == kOtherSide);
  waitUntil([&] { return segmenter.front() && segmenter.front()->status.voxels > 5000; });
  key(Qt::Key_Space);
  settleSurface();
  const auto early = segmenter.front();
  const int earlyOverlay = tinted(slice(0));
  const int earlySurface = tinted(surface());
  const std::int64_t earlyTriangles = surface().triangles();
  CHECK_THAT(textOf("result"), mentions("Paused"));
  CHECK(earlyOverlay > 100);
  CHECK(earlySurface > 100);

  key(Qt::Key_Space);
  auto& histogram = find<ui::HistogramView>("histogram");
  drag(histogram, Qt::LeftButton, {qRound(histogram.placeOf(98)), 40}, {qRound(histogram.placeOf(70)), 40});
  REQUIRE(segmenter.playing());
  CHECK(segmenter.parameters().number(setting::kLower) == Approx(70).margin(1));
  waitUntil([&] { return segmenter.front()->status.voxels > 8 * early->status.voxels; });
  key(Qt::Key_Space);
  settleSurface();
  CHECK(segmenter.front()->status.steps > early->status.steps);
  CHECK(tinted(slice(0)) > 2 * earlyOverlay);
  CHECK(tinted(surface()) > 2 * earlySurface);
  CHECK(surface().triangles() > 2 * earlyTriangles);

  key(Qt::Key_S, Qt::ControlModifier);
  chooseFile(folder / "grown");
  CHECK_THAT(textOf("noticeText"), mentions("grown.nii.gz"));
  const Image demo = readImage(demoImagePath()).image;
  const Mask saved = Mask::whereNonZero(readImage(folder / "grown.nii.gz").image);
  CHECK(saved.geometry().sameGrid(demo.geometry()));
  CHECK(dice(saved, segmenter.front()->snapshot.toMask()) == 1);
  std::int64_t greyMatter = 0;  // Which only the moved threshold lets in.
  for (std::size_t voxel = 0; voxel < saved.voxels().size(); ++voxel) {
    greyMatter += saved.voxels()[voxel] != 0 && demo.voxels<std::uint8_t>()[voxel] < 92;
  }
  CHECK(greyMatter > saved.insideCount() / 20);
}

TEST_CASE("The program saves the demo's mask and picture, and refuses wrong arguments") {
  const ScratchFolder folder;
  const auto run = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(),
                     {"env", "XDG_CONFIG_HOME=" + folder.path().string(), builtProgram("isofront")});
    return runProgram(arguments);
  };
  const Outcome outcome = run({"--demo", "--save-demo", folder / "demo"});
  REQUIRE(outcome.status == 0);
  CHECK_THAT(outcome.out, mentions(folder / "demo" / "mask.nii.gz"));
  const std::int64_t voxels =
      Mask::whereNonZero(readImage(folder / "demo" / "mask.nii.gz").image).insideCount();
  CHECK(voxels > 500'000);  // The white matter, in cubic millimetres.
  CHECK(voxels < 800'000);
  CHECK(patchOf(QImage((folder / "demo" / "window.png").c_str()), isFrontPixel).count > 50'000);

  CHECK(run({"--save-demo", folder.path()}).status == 2);
  CHECK(run({"--demo", "image.nii"}).status == 2);
}

TEST_CASE_METHOD(Driver, "A front that arrives while a number is typed leaves the text alone") {
  click(find("demoCard"));
  waitUntil([&] { return session.document.isOpen(); });
  settle();
  auto& field = *reveal("upper").findChild<QAbstractSpinBox*>();
  click(field);
  key(Qt::Key_A, Qt::ControlModifier);
  QTest::keyClicks(&field, "12");
  session.segmenter.setParameters(Parameters(session.segmenter.parameters()).set(setting::kLower, 118));
  settle();
  QTest::keyClicks(&field, "5");
  key(Qt::Key_Return);
  CHECK(session.segmenter.parameters().number(setting::kUpper) == 125);
}

}  // namespace isofront::test
