#include "core/io/labels/label_files.h"
#include "core/io/medical/read.h"
#include "core/io/medical/write.h"
#include "tests/cli/checks.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"

namespace isofront::test {

TEST_CASE("φ does not depend on the number of threads") {
  const ScratchFolder folder;
  const auto phiWith = [&](const std::string& threads) {
    const Outcome outcome =
        runProgram({"env", "POCL_MAX_PTHREAD_COUNT=" + threads, "POCL_PTHREAD_MIN_THREADS=" + threads,
                    builtProgram("isofront-cli"), "segment", demoFile("ch2.nii.gz"), "--device=cpu",
                    "--seed=60,120,101:5", "--lower=98", "--upper=130", "--time=50", "--phi",
                    folder / "phi.nii", "-o", folder / "mask.nii"});
    REQUIRE(outcome.status == 0);
    return readImage(folder / "phi.nii").image;
  };
  const Image alone = phiWith("1");
  for (const std::string threads : {"2", "7"}) {
    const bool same = std::ranges::equal(phiWith(threads).bytes(), alone.bytes());
    CHECK(same);
  }
}

TEST_CASE("The segment command") {
  const ScratchFolder folder;
  const std::string in = folder / "ball.nrrd", out = folder / "mask.nii.gz";
  const Geometry grid = awkwardGeometry();
  const auto inBall = [&](const Index& index) {
    return distance(grid, toContinuous(index), {18, 14, 11}) < 11;
  };
  writeImage(in,
             makeImage(grid, PixelType::UInt8, [&](const Index& index) { return inBall(index) ? 100 : 0; }));
  const auto line = [&](std::vector<std::string> options) {
    options.insert(options.begin(), {"segment", in, "-o", out});
    return options;
  };

  SECTION("refuses a map that lies elsewhere, or that cannot be placed") {
    Geometry elsewhere = grid;
    elsewhere.origin[0] += 1000;
    const std::string map = folder / "map.nrrd";
    const auto complaintAbout = [&](const Geometry& place) {
      writeImage(map, makeImage(place, PixelType::UInt8, [](const Index&) { return 1; }));
      return runCli(line({"--seed", "18,14,11", "--map", map})).err;
    };
    CHECK_THAT(complaintAbout(elsewhere), mentions("lies wholly outside the image"));
    CHECK_THAT(complaintAbout({.size = {9, 9, 9}, .orientationKnown = false}),
               mentions("does not say where it lies"));
    CHECK_FALSE(std::filesystem::exists(out));
  }

  SECTION("saves what it reports on the image's grid, and a φ that reads as the same mask") {
    const auto report = reportOf(
        line({"--seed", "18,14,11", "--lower", "50", "--upper", "150", "--phi", folder / "phi.nrrd"}),
        {"device", "steps", "time"});
    const Image saved = readImage(out).image;
    CHECK(saved.geometry().sameGrid(grid));
    CHECK(saved.type() == PixelType::UInt8);
    const SparseMask mask(Mask::whereNonZero(saved)), ball(makeMask(grid, inBall));
    CHECK(mask.intersected(ball).insideCount() * 100 > mask.united(ball).insideCount() * 95);
    CHECK(saved.at({18, 14, 11}) == 1);
    CHECK(report.at("stopped") == "settled");
    CHECK(report.at("voxels") == mask.insideCount());
    CHECK(report.at("volume").get<double>() ==
          Approx(grid.voxelVolume() * static_cast<double>(mask.insideCount())));
    CHECK(report.at("solve_seconds") > 0);
    CHECK(report.at("solve_seconds") < report.at("total_seconds"));
    const LoadedLabels phi = readLabels(folder / "phi.nrrd");
    CHECK_FALSE(phi.levelSet.empty());
    CHECK(phi.labels.allVoxels().subtracted(mask).insideCount() == 0);
    CHECK(phi.labels.allVoxels().insideCount() == mask.insideCount());
  }
  SECTION("stops at the time that is given") {
    const auto report =
        reportOf(line({"--seed", "18,14,11", "--lower", "50", "--upper", "150", "--time", "2"}));
    CHECK(report.at("stopped") == "time");
    CHECK(report.at("time").get<double>() == Approx(2).epsilon(1e-3));
  }
  SECTION("refuses wrong usage and writes nothing") {
    checkRefused(line({"--seed", "37,14,11", "--lower", "50"}), 2,
                 "outside the image, which has 37 × 29 × 23");
    checkRefused(line({"--seed=-1,14,11", "--lower", "50"}), 2, "outside the image");
    checkRefused(line({"--seed", "18,14", "--lower", "50"}), 2, "I,J,K");
    checkRefused(line({"--seed", "18,14,11:0", "--lower", "50"}), 2, "radius");
    checkRefused(line({"--seed", "18,14,11", "--lower", "150", "--upper", "50"}), 2, "is above the upper");
    checkRefused(line({"--seed", "18,14,11", "--lower", "low"}), 2, "needs a number");
    checkRefused(line({"--seed", "18,14,11", "--model", "magic"}), 2, "threshold");
    checkRefused(line({"--seed", "18,14,11", "--phi", out}), 2, "same file");
    checkRefused(line({"--lower", "50"}), 2, "--seed");
    CHECK_FALSE(std::filesystem::exists(out));
  }
}

}  // namespace isofront::test
