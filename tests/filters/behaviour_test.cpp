// What users rely on, checked against analysis rather than against the references.

#include <cmath>
#include <numbers>

#include "tests/filters/cases.h"
#include "tests/support/catch.h"
#include "tests/support/fixtures.h"

namespace isofront::test {

TEST_CASE("Derivatives are in intensity per unit length") {
  const Geometry grid = awkwardGeometry({21, 17, 13});
  const Index middle{10, 8, 6};
  const Image ramp = makeImage(grid, PixelType::Float32, [&](const Index& index) {
    const Point point = grid.toPoint(toContinuous(index));
    return 2 * point[0] + 3 * point[1] + 6 * point[2];
  });
  for (const char* words : {"gradient", "gradient:sigma=0.8", "gradient:sigma=0.01", "sobel"}) {
    CHECK(filtered(ramp, words).at(middle) == Approx(7).epsilon(1e-4));
  }
  const Image bowl = makeImage(grid, PixelType::Float32, [&](const Index& index) {
    return std::pow(distance(grid, toContinuous(index), {9, 7, 5}), 2);
  });
  for (const char* words : {"laplacian", "laplacian:sigma=0.8"})
    CHECK(filtered(bowl, words).at(middle) == Approx(6).epsilon(1e-4));
}

TEST_CASE("With unit spacing, Roberts and Kirsch give their classic values") {
  const Image step = makeImage({.size = {5, 5, 1}}, PixelType::Float32,
                               [](const Index& index) { return index[0] > 2 ? 10 : 0; });
  CHECK(filtered(step, "roberts").at({2, 2, 0}) == Approx(std::hypot(10, 10)));
  CHECK(filtered(step, "kirsch").at({2, 2, 0}) == Approx(3 * 5 * 10));
}

TEST_CASE("A flat image stays flat and has no edges, and one without data stays so") {
  for (const double value : {1234.5, static_cast<double>(NAN)}) {
    const Image flat =
        makeImage(awkwardGeometry({19, 11, 1}), PixelType::Float32, [&](const Index&) { return value; });
    for (const Filter& filter : allFilters()) {
      if (filter.name == "decibels") continue;
      CAPTURE(filter.name, value);
      const Image result =
          filtered(flat, std::string(filter.name) + (filter.name == "vesselness" ? ":sigma-max=0.8" : ""));
      const bool mask = result.type() == PixelType::UInt8,
                 zero = filter.findsEdges || filter.name == "vesselness";
      CHECK(relativeError(result, reference::Field(mask ? result : flat).map([&](const Index&) {
              return zero ? 0 : value;
            })) < 1e-6);
    }
  }
}

TEST_CASE("Canny follows a long weak spiral from its one strong end") {
  const Geometry grid{.size = {601, 587, 1}};
  const auto spiral = [&](double endContrast) {
    return makeImage(grid, PixelType::Float32, [&](const Index& index) {
      const double x = static_cast<double>(index[0]) - 300.3, y = static_cast<double>(index[1]) - 290.6;
      const double radius = std::hypot(x, y), angle = std::atan2(y, x) / (2 * std::numbers::pi);
      const double turn = std::round(radius / 14 - angle) + angle;  // Of the nearest arm.
      const double beyond = std::max({1 - turn, turn - 19, 0.0}) * 2 * std::numbers::pi * radius;
      const double fromBand = std::hypot(radius - 14 * turn, beyond) - 3.5;
      return (10 + endContrast * std::exp(-std::pow(turn - 1, 2) * 4)) / (1 + std::exp(1.5 * fromBand));
    });
  };
  const auto edges = [&](double endContrast, const char* words) {
    return Mask::whereNonZero(filtered(spiral(endContrast), words));
  };
  const Mask all = edges(40, "canny:sigma=0,low=1,high=1");
  CHECK(all.insideCount() > 25000);
  CHECK(dice(edges(40, "canny:sigma=0,low=1,high=8"), all) > 0.999);
  CHECK(edges(40, "canny:sigma=0,low=8,high=8").insideCount() < 500);
  CHECK(edges(0, "canny:sigma=0,low=1,high=8").insideCount() == 0);
}

TEST_CASE("Automatic values find a noisy disc's outline, and its noise") {
  const Geometry grid{.size = {131, 117, 1}};
  const auto fromOutline = [&](const Index& index) {
    return distance(grid, toContinuous(index), {60, 55, 0}) - 40;
  };
  const auto clean = [&](const Index& index) { return fromOutline(index) < 0 ? 200.0 : 50.0; };
  std::mt19937 random(3);
  std::normal_distribution<double> noise(0, 20);
  const Image noisy =
      makeImage(grid, PixelType::Float32, [&](const Index& index) { return clean(index) + noise(random); });

  FilterChain used;
  const Image denoised = download(applyChain(device(), upload(device(), noisy), {{"dct"}}, {}, &used));
  CHECK(used[0].parameters.number(filter_setting::kNoise) == Approx(20).epsilon(0.05));
  CHECK(sameBits(denoised, download(applyChain(device(), upload(device(), noisy), used))));
  double squares = 0;
  forEachVoxel(grid.region(),
               [&](const Index& index) { squares += std::pow(denoised.at(index) - clean(index), 2); });
  CHECK(10 * std::log10(400 * static_cast<double>(grid.voxelCount()) / squares) > 7);

  for (const Image& edges : {filtered(noisy, "canny"), filtered(makeImage(grid, PixelType::Float32, clean),
                                                                "laplacian:zero-crossings")}) {
    int on = 0, off = 0;
    forEachVoxel(grid.region(), [&](const Index& index) {
      (std::abs(fromOutline(index)) < 2 ? on : off) += edges.at(index) != 0;
    });
    CHECK(on > 220);
    CHECK(off < 30);
  }
}

TEST_CASE("Vesselness tells a tube from a sheet and a ball, even where eigenvalues are equal") {
  const auto atCentre = [](int thinAxes) {
    const Image shape = makeImage({.size = {21, 21, 21}}, PixelType::Float32, [&](const Index& index) {
      double squares = 0;
      for (int axis = 0; axis < thinAxes; ++axis) squares += std::pow(index[axis] - 10, 2);
      return 100 * std::exp(-squares / 8);
    });
    return filtered(shape, "vesselness:sigma-max=1,contrast=1").at({10, 10, 10});
  };
  CHECK(atCentre(1) < 1e-5);
  CHECK(atCentre(2) == Approx(1 - std::exp(-2)).epsilon(1e-5));
  CHECK(atCentre(3) == Approx((1 - std::exp(-2)) * std::exp(-2)).epsilon(1e-4));
}

TEST_CASE("A chain on a slab with its margin previews the middle slice exactly") {
  const Image image = texturedImage({23, 19, 21});
  const FilterChain chain = {{"median"}, parseFilterStep("gaussian:sigma=0.8"), {"sobel"}};
  const std::int64_t margin = chainMargin(image.geometry(), chain)[2];
  const auto sliceOf = [&](std::int64_t reach) {
    const Image slab = image.cropped({{0, 0, 10 - reach}, {23, 19, 11 + reach}});
    return download(applyChain(device(), upload(device(), slab), chain))
        .cropped({{0, 0, reach}, {23, 19, reach + 1}});
  };
  const Image whole = filtered(filtered(filtered(image, "median"), "gaussian:sigma=0.8"), "sobel")
                          .cropped({{0, 0, 10}, {23, 19, 11}});
  CHECK(sameBits(sliceOf(margin), whole));
  CHECK_FALSE(sameBits(sliceOf(margin - 1), whole));
}

TEST_CASE("A long filter runs in pieces that join up, and can be cancelled between them", "[long]") {
  const Image image = texturedImage({2000, 1400, 1});
  const DeviceImage onDevice = upload(device(), image);
  const FilterStep step = parseFilterStep("dct:noise=13.37");
  const Region strip{{0, 0, 0}, {40, 1400, 1}}, inner{{0, 0, 0}, {30, 1400, 1}};
  CHECK(sameBits(download(applyFilter(device(), onDevice, step)).cropped(inner),
                 filtered(image.cropped(strip), "dct:noise=13.37").cropped(inner)));
  const std::int64_t before = device().allocatedBytes();
  CHECK_THROWS_AS(
      applyFilter(device(), onDevice, {"diffusion"}, Progress([](double done) { return done < 0.5; })),
      Cancelled);
  CHECK(device().allocatedBytes() == before);
}

TEST_CASE("The slabs of a wide volume join up, down to a last slice", "[long]") {
  const Image image = texturedImage({1024, 512, 17});
  const Region column{{}, {40, 40, 17}}, inner{{}, {30, 30, 17}};
  for (const char* words : {"gaussian:sigma=0.8", "gradient:sigma=0.8"})
    CHECK(sameBits(filtered(image, words).cropped(inner),
                   filtered(image.cropped(column), words).cropped(inner)));
}

TEST_CASE("Wrong requests name their cause") {
  const Image image = texturedImage({9, 9, 1});
  for (const auto& [words, cause] : std::vector<std::pair<std::string, std::string>>{
           {"blur", "Choose from: gaussian"},
           {"median:sigma=1", "It takes: width"},
           {"median:width=4", "3, 5"},
           {"gaussian:sigma", "needs a value"},
           {"gaussian:sigma=-1", "between 0"},
           {"gaussian:sigma=1,sigma=2", "twice"},
           {"canny:low=9,high=3", "must not exceed"},
           {"vesselness:sigma-min=3,sigma-max=1", "must not exceed"},
           {"diffusion:time-step=0.3", "unstable"},
           {"laplacian:jump=1", "zero-crossings"}}) {
    CHECK_THROWS_WITH(filtered(image, words), mentions(cause));
  }
  const Image fine = image.withGeometry({.size = {9, 9, 1}, .spacing = {1e-6, 1e-6, 1}});
  CHECK_THROWS_WITH(filtered(fine, "gaussian:sigma=1"), mentions("voxels"));
}

}  // namespace isofront::test
