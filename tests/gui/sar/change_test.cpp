#include <QAbstractButton>
#include <QRegularExpression>
#include <QSlider>
#include <QTest>

#include "core/io/medical/write.h"
#include "tests/change_pairs/pairs.h"
#include "tests/gui/driver.h"

namespace isofront::test {

TEST_CASE("A later date is aligned and swiped, and its change follows the sliders and becomes labels") {
  const Size size{220, 200, 1};
  const Terrain ground = fieldsTerrain(1, 14);
  const Terrain flooded = [&](PlanePoint at) {
    return ground(at) * (std::abs(at - PlanePoint(140, 100)) < 40 ? 0.2 : 1);
  };
  Driver user;
  user.open(speckled(ground, size, 4, 1), "before.tif");
  writeImage(user.folder / "after.tif",
             speckled(flooded, size, 4, 2, similarity(size, {6, -8}, 10, 1).inverse()));
  writeImage(user.folder / "elsewhere.tif", speckled(fieldsTerrain(2, 14), size, 4, 3));
  const auto mapAfter = [&](const std::function<void()>& action) {
    action();
    // A request that waits begins once the job before it has ended.
    for (int round = 0; round < 2; ++round) user.settle();
  };
  const auto chooseLater = [&](const std::string& name) {
    Driver::click(user.reveal("changeAfter"));
    user.enter(user.folder / name);
  };
  const auto darker = [&] {
    return user.find("areaOfDarker").toolTip().remove(QRegularExpression("\\D")).toInt();
  };
  user.showTask("SAR");
  Driver::click(user.find("sectionChange"));

  mapAfter([&] { chooseLater("elsewhere.tif"); });
  CHECK_THAT(user.textOf("noticeText"), mentions("no features in common"));
  mapAfter([&] { chooseLater("after.tif"); });
  CHECK_THAT(user.textOf("changeState"), mentions("shifted 10.0 px, turned 10.0°"));
  CHECK(darker() == Approx(5027).epsilon(0.05));

  // The flood is in sight only right of the divider, and a drag of that places no seed.
  ui::SliceView& view = user.slice(0);
  const auto floodBrightness = [&] {
    const QPoint middle = user.placeOf(0, {140, 100, 0});
    return qRed(user.picture(view)
                    .copy(QRect(middle - QPoint(40, 40), QSize(80, 80)))
                    .scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                    .pixel(0, 0));
  };
  QTest::mouseMove(user.window->windowHandle(),
                   view.mapTo(user.window.get(), user.placeOf(0, {140, 100, 0})));
  const auto levels =
      QRegularExpression("Before ([\\d.]+), after ([\\d.]+)").match(user.textOf("mapPlace").c_str());
  CHECK(levels.captured(1).toDouble() ==
        Approx(user.session.document.image().at({140, 100, 0})).epsilon(0.01));
  CHECK(levels.captured(2).toDouble() < 0.6 * levels.captured(1).toDouble());
  const int later = floodBrightness();
  Driver::drag(view, Qt::LeftButton, {view.width() / 2, 100}, {view.width() - 30, 100});
  CHECK(floodBrightness() > later + 25);
  CHECK(user.session.segmenter.setup().seeds.empty());
  Driver::drag(view, Qt::LeftButton, {view.width() - 30, 100}, {view.width() / 2, 100});
  CHECK(floodBrightness() == later);
  Driver::click(user.reveal("swipe"), QPoint(8, 8));
  CHECK(floodBrightness() > later + 25);

  const int standard = darker();
  auto* sensitivity = user.reveal("sensitivity").findChild<QSlider*>();
  const int y = sensitivity->height() / 2;
  mapAfter([&] {
    Driver::drag(*sensitivity, Qt::LeftButton, {sensitivity->width() * 2 / 7, y},
                 {sensitivity->width() - 2, y});
  });
  const int sensitive = darker();
  CHECK(sensitive > standard + 50);
  mapAfter([&] { Driver::click(*user.reveal("refine").findChild<QAbstractButton*>(), QPoint(8, 8)); });
  mapAfter([&] { user.setParameter("smoothness", "4"); });
  const int refined = darker();
  CHECK(refined < sensitive);

  Driver::click(user.find("mapToLabels"));
  CHECK(user.session.document.currentLabel().style.name == "Darker");
  CHECK(user.session.document.currentLabel().voxels.insideCount() == refined);
  CHECK(user.session.document.currentLabel().voxels.inside({140, 100, 0}));
}

}  // namespace isofront::test
