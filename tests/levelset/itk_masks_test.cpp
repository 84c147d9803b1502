// Agreement with masks that ITK computed from real images.

#include <fstream>
#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/filters/catalogue.h"
#include "core/io/medical/read.h"
#include "tests/levelset/phantoms.h"
#include "tests/support/catch.h"
#include "tests/support/data.h"

namespace isofront::test {

TEST_CASE("The threshold model agrees with ITK", "[data]") {
  const auto cases = nlohmann::json::parse(std::ifstream(dataFolder() / "reference/cases.json"))["cases"];
  REQUIRE(cases.size() >= 5);
  for (const auto& entry : cases) {
    const std::string name = entry["mask"];
    INFO(name);
    const auto place = split(entry["image"].get<std::string>(), ':');
    const Image image =
        readImage(place.size() > 1 ? demoFile(place[1]) : dataFolder() / "medical" / place[0]).image;
    const auto seedParts = split(entry["seed"].get<std::string>(), ':');
    Seed seed{.radius = std::stod(seedParts[1])};
    std::ranges::transform(split(seedParts[0], ','), seed.centre.values.begin(),
                           [](const std::string& text) { return std::stol(text); });
    Parameters parameters;
    for (const Parameter* parameter :
         {&setting::kLower, &setting::kUpper, &setting::kSmoothness, &setting::kTime}) {
      parameters.set(*parameter, entry[std::string(parameter->name)].get<double>());
    }
    const auto& spacing = image.geometry().spacing;
    // ITK's handling of unequal spacing is rough.
    const double least = spacing[0] == spacing[2] ? 0.97 : 0.94;
    CHECK(dice(solve(image, {{seed}}, parameters),
               Mask::whereNonZero(readImage(dataFolder() / "reference" / name).image)) >= least);
  }
}

TEST_CASE("The demo's white matter settles for good", "[long]") {
  const Image image = readImage(demoFile("ch2.nii.gz")).image;
  const Setup setup{{{{60, 120, 101}}}};
  Parameters parameters = Parameters().set(setting::kLower, 98).set(setting::kUpper, 130);
  Solver solver(device(), image);
  solver.start(setup, parameters);
  const Mask settled = finish(solver);
  CHECK(settled.insideCount() > 600'000);
  CHECK(dice(settled, solve(image, setup, parameters.set(setting::kTime, 3 * solver.status().time))) >= 0.98);
}

TEST_CASE("The edge model reproduces ITK's geodesic active contour example", "[data]") {
  const auto folder = dataFolder() / "medical/brain_pd_slice_2d";
  const auto arguments = nlohmann::json::parse(std::ifstream(
      dataFolder() /
      "medical/cases.json"))["cases"][0]["itk_test_arguments"]
                            ["GeodesicActiveContour (x y distance sigma alpha beta propagation)"];
  const Image smoothed =
      download(applyFilter(device(), upload(device(), readImage(folder / "image.png").image),
                           parseFilterStep("diffusion:iterations=5,conductance=9,time-step=0.125")));
  for (const std::string name : {"LeftVentricle", "RightVentricle"}) {
    INFO(name);
    std::istringstream values(arguments[name].get<std::string>());
    Seed seed{.radius = 0};
    double sigma = 0;
    double alpha = 0;
    double beta = 0;
    double propagation = 0;
    values >> seed.centre[0] >> seed.centre[1] >> *seed.radius >> sigma >> alpha >> beta >> propagation;
    Parameters parameters;
    parameters.set(setting::kModel, "edge")
        .set(setting::kEdgeSigma, sigma)
        .set(setting::kEdgeLevel, beta)
        .set(setting::kEdgeWidth, -alpha);
    parameters.set(setting::kSmoothness, 1 / propagation).set(setting::kAttraction, 1 / propagation);
    const Image baseline = readImage(folder / ("baselines/GeodesicActiveContour" + name + "Test.png")).image;
    CHECK(dice(solve(smoothed, {{seed}}, parameters), Mask::whereNonZero(baseline)) >= 0.95);
  }
}

}  // namespace isofront::test
