#include <nlohmann/json.hpp>

#include "core/filters/catalogue.h"
#include "core/io/medical/read.h"
#include "core/io/medical/write.h"
#include "tests/support/catch.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"

namespace isofront::test {

TEST_CASE("The filter command") {
  const ScratchFolder folder;
  const std::string in = folder / "in.nrrd", out = folder / "out.nrrd";
  const Image image = makeImage(awkwardGeometry({21, 17, 9}), PixelType::Float32, [](const Index& index) {
    return (index[0] > 9 ? 100 : 0) + index[1] * index[2] % 7;
  });
  writeImage(in, image);

  SECTION("runs a chain, and gives a flag to the steps that lack a value") {
    const Outcome outcome = runCli(
        {"filter", in, "median", "gaussian", "gradient:sigma=0", "--sigma", "0.7", "-o", out, "--json"});
    REQUIRE(outcome.status == 0);
    const Image result = readImage(out).image;
    const Image expected =
        download(applyChain(device(), upload(device(), image),
                            {{"median"}, parseFilterStep("gaussian:sigma=0.7"), {"gradient"}}));
    CHECK(result.geometry().sameGrid(image.geometry()));
    forEachVoxel(image.geometry().region(), [&](const Index& index) {
      REQUIRE(result.at(index) == Approx(expected.at(index)).margin(1e-4));
    });
    const auto report = nlohmann::json::parse(outcome.out);
    CHECK(report["solve_seconds"] > 0);
    CHECK(report["solve_seconds"] < report["total_seconds"]);
  }
  SECTION("writes Canny's edges as a mask, and reports the thresholds that it chose") {
    const auto report = nlohmann::json::parse(runCli({"filter", in, "canny", "-o", out, "--json"}).out);
    CHECK(readImage(out).image.type() == PixelType::UInt8);
    CHECK(report["voxels"] == 17 * 9);
    CHECK(report["steps"][0]["low"] > 0);
  }
  SECTION("refuses wrong usage and writes nothing") {
    for (const auto& [word, cause] : {std::pair("--sigma=2", "--sigma has no effect"),
                                      {"blur", "no filter 'blur'"},
                                      {"--width=4", "3, 5"}}) {
      const Outcome outcome = runCli({"filter", in, "median", word, "-o", out});
      CHECK(outcome.status == 2);
      CHECK_THAT(outcome.err, mentions(cause));
    }
    CHECK(runCli({"filter", in, "median", "-o", in}).status == 2);
    CHECK_FALSE(std::filesystem::exists(out));
  }
}

TEST_CASE("The tune command resets the tuning, and says at once if it cannot keep one") {
  const ScratchFolder folder;
  const auto tune = [&](const std::string& flag) {
    return runProgram({"env", "XDG_CACHE_HOME=" + folder.path().string(), builtProgram("isofront-cli"),
                       "tune", "--json", flag});
  };
  const std::string file = nlohmann::json::parse(tune("--reset").out)["file"];
  REQUIRE(std::filesystem::remove(file));
  std::filesystem::create_directory(file);
  CHECK_THAT(tune("--device=0").err, mentions("Cannot write"));
}

}  // namespace isofront::test
