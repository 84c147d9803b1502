#include <cmath>
#include <numeric>

#include "core/document/intensities.h"
#include "core/document/slice_plane.h"
#include "tests/document/phantom_session.h"
#include "tests/support/catch.h"
#include "tests/support/fixtures.h"

namespace isofront::test {

TEST_CASE("Slices lie radiologically for every order and sense of the axes") {
  const std::array<std::array<std::string, 4>, 3> letters{
      {{"R", "L", "A", "P"}, {"A", "P", "S", "I"}, {"R", "L", "S", "I"}}};
  std::array<int, 3> order{0, 1, 2};
  do {
    for (int mirrors = 0; mirrors < 8; ++mirrors) {
      Geometry geometry{.size = {5, 6, 7}, .direction = {}};
      for (int axis = 0; axis < 3; ++axis)
        geometry.direction[3 * order[axis] + axis] = (mirrors >> axis & 1) ? -1 : 1;
      const std::vector<SlicePlane> planes = slicePlanes(geometry);
      REQUIRE(planes.size() == 3);
      for (int view = 0; view < 3; ++view) {
        CHECK(planes[view].letters == letters[view]);
        for (int side = 0; side < 2; ++side) {  // A step rightwards or downwards leads to the letter there.
          ContinuousIndex step;
          step[planes[view].axes[side]] = planes[view].reversed[side] ? -1 : 1;
          const auto letter = std::string_view("LPSRAI").find(letters[view][2 * side + 1]);
          CHECK(geometry.toPoint(step)[letter % 3] == (letter < 3 ? 1 : -1));
        }
      }
    }
  } while (std::next_permutation(order.begin(), order.end()));
}

TEST_CASE("A single slice has one plane, and an unknown orientation no letters") {
  Geometry sagittal{.size = {9, 8, 1}, .direction = {0, 0, -1, 1, 0, 0, 0, -1, 0}};
  REQUIRE(slicePlanes(sagittal).size() == 1);
  CHECK(slicePlanes(sagittal)[0].name == "Sagittal");
  sagittal.orientationKnown = false;
  const SlicePlane picture = slicePlanes(sagittal).at(0);
  CHECK(picture.axes == std::array{0, 1});
  CHECK(picture.reversed == std::array{false, false});
  CHECK(picture.letters == std::array<std::string, 4>{});
}

TEST_CASE("The stretch ignores outliers and missing data, and is never empty") {
  const Geometry geometry = awkwardGeometry({64, 64, 64});
  const Intensities ramp(makeImage(geometry, PixelType::Float32, [](const Index& at) {
    return at[0] == 0 ? NAN : at[1] == 5 && at[2] == 5 ? 1e30 : static_cast<double>(at[2]);
  }));
  CHECK(ramp.stretch() == IntensityRange{0, 63});
  const std::vector<double> counts = ramp.histogram({0, 63}, 128);
  CHECK(counts.size() == 63);
  CHECK(std::ranges::min(counts) > 0.9 * std::ranges::max(counts));
  for (const double constant : {0.0, -1e20, std::nan("")}) {
    const Intensities flat(makeImage(geometry, PixelType::Float32, [&](const Index&) { return constant; }));
    CHECK(flat.stretch().width() > 0);
  }
}

TEST_CASE_METHOD(PhantomSession,
                 "Listeners always find the crosshair inside the image, while another opens") {
  int checks = 0;
  const auto check = [&] {
    ++checks;
    CHECK(session.document.geometry().region().contains(session.view.crosshair()));
  };
  const std::array listeners{
      session.document.scanChanged.connect(check), session.document.labelsChanged.connect(check),
      session.view.crosshairMoved.connect(check), session.view.framingChanged.connect(check)};
  for (const Size& size : {Size{2, 3, 2}, Size{90, 80, 70}}) {
    writeImage(folder / "next.nrrd",
               makeImage({.size = size}, PixelType::UInt8, [](const Index& at) { return at[0]; }));
    openImage(session, {folder / "next.nrrd"});
    settle();
    CHECK(session.document.geometry().size == size);
  }
  CHECK(checks >= 8);
}

}  // namespace isofront::test
