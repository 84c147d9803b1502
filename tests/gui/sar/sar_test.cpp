#include <QComboBox>
#include <QLabel>
#include <QTabWidget>
#include <QTest>

#include "core/document/opening.h"
#include "core/filters/radar/radar.h"
#include "core/io/geo/geo_write.h"
#include "core/io/geo/ground.h"
#include "core/io/medical/scenes/scene_source.h"
#include "tests/gui/driver.h"
#include "tests/support/fixtures.h"

namespace isofront::test {
namespace {

/// Pixels of 10 m in UTM zone 31, with the first on its central meridian.
void writeScene(const std::filesystem::path& path, const Image& image,
                const std::vector<std::string>& bands) {
  writeGeoTiff(path,
               {.size = image.geometry().size,
                .type = image.type(),
                .georeference = {.transform = {{5e5, 10, 0, 46e5, 0, -10}}, .crs = "EPSG:32631"},
                .bandNames = bands},
               bandsOfSlices(image));
}

void openSceneIn(Driver& user, const Image& image, const std::vector<std::string>& bands = {"VH"}) {
  writeScene(user.folder / "scene.tif", image, bands);
  openImage(user.session, {user.folder / "scene.tif"});
  user.settle();
  Driver::waitUntil([&] { return user.find<QLabel>("sceneFacts").text().contains("10 m pixels"); });
}

bool isWaterPixel(QRgb pixel) {
  return qBlue(pixel) > qRed(pixel) + 40 && qBlue(pixel) > qGreen(pixel) + 25;
}

}  // namespace

TEST_CASE("A radar scene shows in dB, and its water is found, limited, exported and made a label") {
  Driver user;
  std::mt19937 random(1);
  std::gamma_distribution<double> speckle(5, 0.2);
  openSceneIn(user, makeImage(sceneGrid(200, 150), PixelType::Float32, [&](const Index& at) {
                return (at[0] >= 50 && at[0] < 150 && at[1] >= 25 && at[1] < 125 ? 0.002 : 0.02) *
                       speckle(random);
              }));
  CHECK(user.find<QComboBox>("sceneUnits").currentText() == "Power");
  CHECK(user.session.document.image().at({10, 10, 0}) == Approx(-17).margin(6));
  QTest::mouseMove(user.window->windowHandle(),
                   user.slice(0).mapTo(user.window.get(), user.placeOf(0, {20, 30, 0})));
  CHECK_THAT(user.textOf("mapPlace"), mentions("3.00246° E") && mentions("x 500205.0, y 4599695.0"));

  CHECK(Ground::of(user.session.document.scan()->source.scene->info)->pixelWidth() ==
        Approx(0.01).epsilon(0.001));

  const auto waterArea = [&] { return std::stod(user.textOf("areaOfWater")); };
  Driver::click(user.find("findWater"));
  user.settle();
  CHECK(waterArea() == Approx(1).epsilon(0.03));
  CHECK(patchOf(user.picture(user.slice(0)), isWaterPixel).count > 10000);
  Driver::click(user.reveal("areaOfInterest"));
  user.enter("500000,4598000,501000,4600000");
  Driver::waitUntil([&] { return waterArea() < 0.9; });
  CHECK(waterArea() == Approx(0.5).epsilon(0.03));

  Driver::click(user.find("exportMap"));
  user.chooseFile(user.folder / "water.tif");
  const LoadedImage saved = readImage(user.folder / "water.tif", {.sceneValues = SceneValues::Plain});
  CHECK(saved.source.scene->info.georeference.transform ==
        user.session.document.scan()->source.scene->info.georeference.transform);
  CHECK(saved.image.at({70, 70, 0}) == 1);
  CHECK(std::isnan(saved.image.at({120, 70, 0})));
  Driver::click(user.find("mapToLabels"));
  CHECK(user.session.document.currentLabel().style.name == "Water");
  CHECK(user.session.document.currentLabel().voxels.insideCount() == Approx(5000).epsilon(0.03));

  user.session.segmenter.addSeed({{120, 70, 0}});
  user.settle();
  CHECK(user.session.segmenter.parametersInForce().isSet(filter_setting::kLooks));
  CHECK(user.session.segmenter.front()->status.voxels == Approx(10000).epsilon(0.03));
}

TEST_CASE("Water in a stack is that of the date shown, in the polarisations that an earlier date shares") {
  // Each band has a pond of its own, of 1, 2, 3 and 4 tenths of a square kilometre.
  Geometry grid = sceneGrid(200, 150);
  grid.size[2] = 4;
  const Image stack = makeImage(grid, PixelType::Float32, [](const Index& at) {
    const bool pond = at[0] / 50 == at[2] && at[0] % 50 >= 10 && at[1] < 25 * (at[2] + 1);
    return (pond ? -29 : -15) + 7 * (at[2] % 2);
  });
  Driver user;
  openSceneIn(user, stack, {"VH", "VV", "VH", "VV"});
  const int width = user.window->minimumSizeHint().width();
  openSceneIn(user, stack,
              {"Sigma0_IW1_VH_db_mst_01Jan2024", "Sigma0_IW1_VV_db_mst_01Jan2024",
               "Sigma0_IW1_VH_db_slv1_01Mar2024", "Sigma0_IW1_VV_db_slv2_01Mar2024"});
  CHECK(user.window->minimumSizeHint().width() <= width + 50);
  const auto area = [&](const QString& name) {
    for (int round = 0; round < 2; ++round) user.settle();
    return std::stod(user.textOf("areaOf" + name));
  };
  Driver::click(user.find("findWater"));
  CHECK(area("Water") == Approx(0.3).epsilon(0.05));
  user.find("channels").setFocus();
  QTest::keyClick(&user.find("channels"), Qt::Key_End);
  user.settle();
  auto& tasks = user.find<QTabWidget>("tasks");
  REQUIRE(tasks.tabText(tasks.currentIndex()) == "SAR");
  CHECK(area("Water") == Approx(0.7).epsilon(0.05));

  writeScene(user.folder / "earlier.tif", stack.cropped({{0, 0, 3}, {200, 150, 4}}), {"VV"});
  Driver::click(user.reveal("waterBefore"));
  user.enter(user.folder / "earlier.tif");
  CHECK(area("Permanent water") == Approx(0.4).epsilon(0.05));
  CHECK(area("New water") == 0);
}

TEST_CASE("A large scene opens as an overview, shows its own pixels when zoomed, and opens in part") {
  Driver user;
  // Columns that are dark and bright in turn, which an overview averages away.
  Image stripes(sceneGrid(6000, 5700), PixelType::UInt8);
  std::ranges::generate(stripes.voxels<std::uint8_t>(), [n = 0]() mutable { return ++n % 2 * 180 + 20; });
  openSceneIn(user, stripes);
  CHECK(user.session.document.geometry().size == Size{3000, 2850, 1});
  user.session.view.set(&Appearance::window, {30, 44});
  user.session.view.set(&Appearance::colourMap, ColourMap::Inverted);  // The canvas is black.
  const auto darkPixels = [&] {
    return patchOf(user.picture(user.slice(0)), [](QRgb pixel) { return (pixel & 0xffffff) == 0xffffff; })
        .count;
  };
  CHECK(darkPixels() < 1000);
  user.session.view.zoomBy(40, user.session.view.centre());
  Driver::waitUntil([&] { return darkPixels() > 100000; });

  Driver::click(user.find("openVisiblePart"));
  user.settle();
  const SceneSource& part = *user.session.document.scan()->source.scene;
  CHECK(part.step == 1);
  CHECK(part.window.contains({3000, 2850, 0}));
  CHECK(part.info.georeference.transform->at(0) == 5e5 + 10.0 * static_cast<double>(part.window.begin[0]));
}

}  // namespace isofront::test
