#include "core/shapes/radiograph/radiograph.h"

#include "core/shapes/radiograph/spectrum.h"
#include "tests/support/catch.h"
#include "tests/support/fixtures.h"

namespace isofront::test {
namespace {

using namespace radiograph_setting;

/// I/I₀ behind so many g/cm² of each material, from Kramers' law in steps of 0.05 keV.
double closedForm(double kV, double air, double soft, double bone) {
  double passed = 0, emitted = 0;
  for (int step = 0; 10 + 0.05 * step < kV; ++step) {
    const double keV = 10 + 0.05 * step;
    const auto through = [&](Material material, double mass) {
      return std::exp(-massAttenuation(material, keV) * mass);
    };
    const double weight = (kV - keV) * through(Material::Aluminium, 0.25 * 2.699);
    emitted += weight;
    passed +=
        weight * through(Material::Air, air) * through(Material::Water, soft) * through(Material::Bone, bone);
  }
  return passed / emitted;
}

Image exposed(const Image& ct, const Parameters& parameters, const SparseMask& removed = {}) {
  return download(
      Radiographer(device(), ct, removed).expose(projectionOf(ct.geometry(), parameters), parameters));
}

Vector pointOf(const Geometry& grid, const Index& at) {
  return Vector::of(grid.toPoint(toContinuous(at)).values);
}

}  // namespace

TEST_CASE("Attenuation agrees with NIST's tables") {
  CHECK(massAttenuation(Material::Aluminium, 30) == Approx(1.128).epsilon(0.005));
  CHECK(massAttenuation(Material::Aluminium, 100) == Approx(0.1704).epsilon(0.005));
  CHECK(massAttenuation(Material::Air, 60) == Approx(0.1875).epsilon(0.005));
  CHECK(massAttenuation(Material::Water, 30) == Approx(0.3756).epsilon(0.002));
  CHECK(massAttenuation(Material::Water, 60) == Approx(0.2059).epsilon(0.002));
  CHECK(massAttenuation(Material::Bone, 60) == Approx(0.3148).epsilon(0.02));  // NIST lists ICRU 44's bone.
}

TEST_CASE("Slabs match the closed form within 1%, at any angle") {
  // 100 mm of soft tissue and 20 mm of bone, between two layers of air 10 mm thick.
  const Geometry grid{.size = {61, 56, 47}, .spacing = {7, 2.5, 9}, .origin = {3, -50, 11}};
  const Image ct = makeImage(grid, PixelType::Float32, [](const Index& at) {
    return at[1] < 4 ? -3024 : at[1] < 44 ? 0 : at[1] < 52 ? 1400 : NAN;
  });
  const double kV = GENERATE(50, 80, 140), azimuth = GENERATE(0, 25, 200);
  const Parameters parameters = Parameters()
                                    .set(kVoltage, kV)
                                    .set(kAzimuth, azimuth)
                                    .set(kElevation, azimuth / 10)
                                    .set(kPixels, 11)
                                    .set(kField, 150);
  const Projection projection = projectionOf(grid, parameters);
  const Image picture = exposed(ct, parameters);
  for (const int pixel : {0, 5, 10}) {
    const double slant = 1 / std::abs((projection.through(pixel, pixel) - projection.source).unit().y);
    const double expected = closedForm(kV, 2 * 0.0012 * slant, 10 * slant, 2 * 1.85 * slant);
    CHECK(picture.at({pixel, pixel, 0}) / expected == Approx(1).epsilon(0.01));
  }
}

TEST_CASE("A sphere on an oblique grid matches the closed form within 1%") {
  const Geometry grid = awkwardGeometry({90, 66, 43});
  const Vector centre = pointOf(grid, {44, 33, 21});
  constexpr double kRadius = 32;
  const Image ct = makeImage(grid, PixelType::Int16, [&](const Index& at) {
    return -1000 * std::clamp(((pointOf(grid, at) - centre).length() - kRadius) / 3 + 0.5, 0.0, 1.0);
  });
  const Parameters parameters =
      Parameters().set(kAzimuth, 70).set(kPixels, 9).set(kField, 36).set(kDistance, 300);
  const Projection projection = projectionOf(grid, parameters);
  const Image picture = exposed(ct, parameters);
  forEachVoxel(picture.geometry().region(), [&](const Index& at) {
    const Vector ray =
        (projection.through(toContinuous(at)[0], toContinuous(at)[1]) - projection.source).unit();
    const double miss = (centre - projection.source).cross(ray).length();
    const double chord = 2 * std::sqrt(kRadius * kRadius - miss * miss);
    REQUIRE(picture.at(at) / closedForm(80, 0, chord / 10, 0) == Approx(1).epsilon(0.01));
  });
}

TEST_CASE("A spectrum hardens, and one energy does not") {
  const auto depth = [](double thickness, const Parameters& beam) {
    const Image water({.size = {3, 4, 3}, .spacing = {9, thickness / 4, 9}}, PixelType::Int16);
    return -std::log(exposed(water, Parameters(beam).set(kPixels, 1)).at({}));
  };
  CHECK(depth(200, {}) < 1.9 * depth(100, {}));
  CHECK(depth(200, Parameters().set(kEnergy, 60)) == Approx(20 * 0.2059).epsilon(0.002));
  CHECK(depth(200, Parameters().set(kBins, 1)) ==
        Approx(2 * depth(100, Parameters().set(kBins, 1))).epsilon(1e-4));
}

TEST_CASE("The head is up and the patient's left is on the right, and labels are outlined or removed",
          "[small]") {
  const Geometry grid{.size = {12, 5, 12}, .spacing = {4, 4, 4}};
  const Region block{{7, 1, 7}, {11, 4, 11}};
  const SparseMask bone(makeMask(grid, [&](const Index& at) { return block.contains(at); }));
  const Image ct =
      makeImage(grid, PixelType::Int16, [&](const Index& at) { return block.contains(at) ? 1400 : -1000; });
  const Parameters parameters = Parameters().set(kPixels, 12).set(kField, 48).set(kBins, 3);
  const Image film = developRadiograph(exposed(ct, parameters));
  Radiographer radiographer(device(), ct);
  radiographer.setOutlined({{LabelStyle::standard(7), bone}});
  const Image outlines = download(radiographer.outlines(projectionOf(grid, parameters)));
  const Image without = exposed(ct, parameters, bone);
  const Region shadow{{7, 1, 0}, {11, 5, 1}}, within{{8, 2, 0}, {10, 4, 1}};
  forEachVoxel(film.geometry().region(), [&](const Index& at) {
    CHECK((film.at(at) > 128) == shadow.contains(at));
    CHECK(outlines.at(at) == (shadow.contains(at) && !within.contains(at) ? 7 : 0));
    CHECK(without.at(at) > 0.99);
  });
}

TEST_CASE("An image that is not a CT is refused") {
  const Image positive =
      makeImage(awkwardGeometry(), PixelType::UInt16, [](const Index& at) { return 40 * at[0]; });
  CHECK_THROWS_WITH(requireCt(positive, ""), mentions("not a CT in Hounsfield units"));
  CHECK_THROWS_WITH(requireCt(positive, "MR"), mentions("modality is MR"));
  CHECK_THROWS_WITH(requireCt(positive.cropped({{}, {9, 9, 1}}), "CT"), mentions("one slice"));
  CHECK_NOTHROW(requireCt(positive, "CT"));
  const auto layers = [](int first, int rest) {
    return makeImage(awkwardGeometry(), PixelType::Int16,
                     [=](const Index& at) { return at[0] == 0 ? first : rest; });
  };
  CHECK_THROWS_WITH(requireCt(layers(-700, 6000), ""), mentions("denser than bone"));
  CHECK_NOTHROW(requireCt(layers(6000, -700), ""));
  CHECK_THROWS_WITH(projectionOf(positive.geometry(), Parameters().set(kDistance, 5)),
                    mentions("does not clear"));
}

}  // namespace isofront::test
