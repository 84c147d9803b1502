#include "core/io/medical/read.h"
#include "core/io/medical/write.h"
#include "tests/change_pairs/pairs.h"
#include "tests/cli/checks.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"

namespace isofront::test {
namespace {

/// Two dates on disk.
struct SavedPair {
  SavedPair(const Image& first, const Image& second) {
    writeImage(before, first);
    writeImage(after, second);
  }

  ScratchFolder folder;
  std::string before = folder / "before.tif";
  std::string after = folder / "after.tif";
  std::string output = folder / "map.nrrd";
};

TEST_CASE("change writes classes, and 255 for either in PNG") {
  const LabelledPair pair = syntheticPair(fieldsTerrain(1), {150, 130, 1}, 4, 0.2, 8, 1);
  const SavedPair files(pair.before, pair.after);
  const auto report = reportOf({"change", files.before, files.after, "-o", files.output},
                               {"device", "solve_seconds", "total_seconds", "voxels", "threshold_db"});
  const Image map = readImage(files.output).image;
  CHECK(dice(Mask::whereNonZero(map), pair.truth) > 0.97);
  CHECK(report["voxels"] == Mask::whereNonZero(map).insideCount());
  CHECK(map.at({70, 80, 0}) == 2);
  CHECK(report["alignment"]["state"].get<std::string>() == "confirmed");

  const std::string picture = files.folder / "map.png";
  reportOf({"change", files.after, files.before, "--method", "plog-flicm", "-o", picture}, {"iterations"});
  CHECK(readImage(picture).image.at({70, 80, 0}) == 255);

  checkRefused({"change", files.before, files.after, "-o", files.after}, 2, "after.tif");
  checkRefused({"change", files.before, files.after, "--method", "plog-flicm", "--gain", "1", "-o", picture},
               2, "--gain has no effect");
}

TEST_CASE("change reports how it aligned a pair, and refuses unrelated images") {
  const Size size{220, 200, 1};
  const SavedPair files(speckled(fieldsTerrain(2), size, 4, 1),
                        speckled(fieldsTerrain(2), size, 4, 2, similarity(size, {20, 9}, 14, 1.1).inverse()));
  const auto report = reportOf({"change", files.before, files.after, "-o", files.output});
  CHECK(report["alignment"]["angle_degrees"].get<double>() == Approx(14).margin(0.1));
  CHECK(report["alignment"]["scale"].get<double>() == Approx(1.1).margin(0.002));
  CHECK(report["alignment"]["residual"].get<double>() < 0.5);
  CHECK(report["voxels"].get<int>() < 100);

  writeImage(files.after, speckled(fieldsTerrain(3), size, 4, 2));
  checkRefused({"change", files.before, files.after, "-o", files.folder / "none.tif"}, 1,
               "no features in common");
  CHECK(!exists(files.folder / "none.tif"));
}

TEST_CASE("change reads both dates in the same units") {
  // The later median is below the level from which floats are taken for amplitudes.
  const LabelledPair pair = syntheticPair([](PlanePoint) { return 4; }, {90, 90, 1}, 4, 0.7, -6, 4);
  const SavedPair files(pair.before, pair.after);
  const auto report = reportOf({"change", files.before, files.after, "-o", files.output});
  CHECK(kappa(Mask::whereNonZero(readImage(files.output).image), pair.truth) > 0.9);
  CHECK_THAT(report["warnings"].dump(), mentions("like the earlier image"));
}

}  // namespace
}  // namespace isofront::test
