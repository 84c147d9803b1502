#include "core/cohort/cohort.h"
#include "core/cohort/csv.h"
#include "core/io/files/compression.h"
#include "tests/project/cubes.h"

namespace isofront::test {

namespace fs = std::filesystem;

TEST_CASE("The summary vouches for no mask that is edited or empty") {
  Cubes cubes(3);
  CHECK(cubes.run() == std::array{3, 0, 0});
  putText(cubes.out / "case1_mask.nii.gz", "");
  writeMask(cubes.out / "case2_mask.nii.gz", Cubes::cube(8));
  CHECK(cubes.run() == std::array{1, 2, 0});
  CHECK_THAT(cubes.outcome.err, mentions("case2_mask.nii.gz has been edited"));
  CHECK(cubes.maskIsRight("case1_mask.nii.gz", 1));
  CHECK(cubes.maskIsRight("case2_mask.nii.gz", 8));
  CHECK_THAT(cubes.summary(), mentions("case2_mask.nii.gz,edited,,,"));
  writeMask(cubes.out / "case0_mask.nii.gz", Cubes::cube(8));
  cubes.images = {cubes.images[1]};
  cubes.run();
  CHECK_THAT(cubes.summary(), mentions("case0_mask.nii.gz,edited,,,"));
}

TEST_CASE("A second recipe says what it replaces, and the summary tells the two apart") {
  Cubes cubes(2);
  cubes.run();
  putText(cubes.folder / "recipe.json", Cubes::recipeWith(49));
  cubes.images.pop_back();
  cubes.run();
  CHECK(parseJson(cubes.outcome.out)["replaced"] == 1);
  CHECK_THAT(cubes.outcome.err, mentions("another recipe that were replaced: 1"));
  const auto rows = parseCsv(cubes.summary(), ',');
  CHECK(rows[0].cells.at(9) == "recipe");
  CHECK(rows[1].cells.at(9) != rows[2].cells.at(9));
}

TEST_CASE("A failure keeps an earlier result's row, and a mistyped image's row goes") {
  Cubes cubes(1);
  cubes.run();
  const std::string first = cubes.summary();
  cubes.images.push_back(cubes.folder / "typo.nii.gz");
  CHECK(cubes.run({"--start", "absent.nii"}) == std::array{0, 0, 2});
  CHECK_THAT(cubes.summary(), mentions("case0_mask.nii.gz,outdated,") && mentions("typo.nii.gz,,failed"));
  cubes.images.pop_back();
  CHECK(cubes.run() == std::array{0, 1, 0});
  CHECK(cubes.summary() == first);
}

TEST_CASE("An image that changes while it is solved is done again, and a cancelled run says how far it is") {
  Cubes cubes(2);
  const Cohort cohort{readRecipe(cubes.folder / "recipe.json"), cubes.images, cubes.out,
                      cubes.folder / "seeds.csv"};
  int calls = 0;
  const auto disturb = [&]() -> Device& {
    if (++calls == 2) throw Cancelled();
    Cubes::writeCube(cubes.images[0], 9);
    return device();
  };
  CHECK_THROWS_WITH(runCohort(cohort, disturb, [](const CaseResult&) {}),
                    mentions("1 of 2 images are done. To resume"));
  CHECK(cubes.run() == std::array{2, 0, 0});
}

TEST_CASE("A run leaves out the masks that it made beside the images") {
  Cubes cubes(1);
  cubes.out = cubes.folder.path();
  cubes.run();
  cubes.images.push_back(cubes.out / "case0_mask.nii.gz");
  CHECK(cubes.run() == std::array{0, 1, 0});
  CHECK(cubes.summaryRows() == 1);
}

TEST_CASE("Results follow a study that is moved or copied, but not to other images") {
  Cubes cubes(1);
  cubes.moveImage(0, "old/scans/case0.nii.gz");
  cubes.out = cubes.folder / "old/masks";
  cubes.run();
  const auto runIn = [&](const char* study) {
    cubes.images = {cubes.folder / study / "scans/case0.nii.gz"};
    cubes.out = cubes.folder / study / "masks";
    return cubes.run();
  };
  fs::rename(cubes.folder / "old", cubes.folder / "new");
  CHECK(runIn("new") == std::array{0, 1, 0});
  CHECK_THAT(cubes.summary(), mentions("/new/") && !mentions("/old/"));
  for (const char* copy : {"copy", "other"})
    fs::copy(cubes.folder / "new", cubes.folder / copy, fs::copy_options::recursive);
  CHECK(runIn("copy")[2] == 0);
  CHECK(cubes.summaryRows() == 1);
  Cubes::writeCube(cubes.folder / "other/scans/case0.nii.gz", 9);
  CHECK(runIn("other") == std::array{0, 0, 1});
  fs::rename(cubes.folder / "new/masks", cubes.out = cubes.folder / "alone");
  cubes.images = {cubes.folder / "new/scans/case0.nii.gz"};
  CHECK(cubes.run() == std::array{0, 1, 0});
}

TEST_CASE("A folder of results from version 0.1.0 resumes, also after a move") {
  Cubes cubes(1);
  cubes.moveImage(0, "old/scans/case0.nii.gz");
  const fs::path image = cubes.images[0];
  const fs::path mask = cubes.folder / "old/masks/case0_mask.nii.gz";
  fs::create_directories(mask.parent_path() / ".isofront");
  writeMask(mask, Cubes::cube(0));
  const auto checksum = [](const std::string& text) { return checksumOf(std::as_bytes(std::span(text))); };
  putText(
      mask.parent_path() / ".isofront/case0_mask.nii.gz.json",
      fmt::format(R"({{"format": "isofront-result", "version": 1, "image": "{0}", "error": "", "warnings": [],
                        "voxels": 252, "volume": 252.0, "volume_unit": "mm3", "steps": 7, "stopped": "settled",
                        "owner": {1}, "task": 1642172651, "inputs": ["{0}"], "stamp": {2}, "mask_checksum": {3}}})",
                  image.string(), checksum(image),
                  checksum(fmt::format("{} {} {}", image.string(), fs::file_size(image),
                                       fs::last_write_time(image).time_since_epoch().count())),
                  checksum(contentsOf(mask))));
  const fs::path study = cubes.folder / GENERATE("old", "new");
  fs::rename(cubes.folder / "old", study);
  cubes.images = {study / "scans/case0.nii.gz"};
  cubes.out = study / "masks";
  CHECK(cubes.run() == std::array{0, 1, 0});
  CHECK(cubes.summaryRows() == 1);
  CHECK_THAT(cubes.summary(), mentions("done,252,252,mm3,7,settled,,r"));
}

}  // namespace isofront::test
