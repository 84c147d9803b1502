#include <fmt/format.h>

#include "core/cohort/seed_table.h"
#include "core/recipe/json_field.h"
#include "tests/project/kept_session.h"
#include "tests/support/program.h"

namespace isofront::test {
namespace {

/// Images of one cube each, whose place and size follow from its number, and a table of seeds in them.
struct Cubes {
  explicit Cubes(int count) {
    putText(folder / "recipe.json", recipeWith(50));
    std::string seeds = "\xEF\xBB\xBFImage;I;J;K;Radius\r\n;;;;\r\n";
    for (int number = 0; number < count; ++number) {
      images.push_back(folder / fmt::format("case{}.nii.gz", number));
      writeCube(images.back(), number);
      seeds += fmt::format("case{};{};5;5;1,5\r\n", number, 4 + number % 9);
    }
    putText(folder / "seeds.csv", seeds);
  }

  static std::string recipeWith(int lower) {
    return fmt::format(
        R"({{"format": "isofront-recipe", "version": 1, "parameters": {{"lower": {}, "smoothness": 0}}}})",
        lower);
  }
  static Mask cube(int number) {
    const Region inside{{2 + number % 9, 2, 2}, {8 + number % 9, 8 + number % 4, 9}};
    return makeMask(Geometry{{20, 14, 12}}, [&](const Index& at) { return inside.contains(at); });
  }
  static void writeCube(const std::filesystem::path& file, int number) {
    const Mask inside = cube(number);
    writeImage(file, makeImage(inside.geometry(), PixelType::Int16,
                               [&](const Index& at) { return inside.inside(at) ? 100 : 0; }));
  }

  /// Counts of those done, skipped and failed.
  std::array<int, 3> run(std::vector<std::string> more = {}) {
    more.insert(more.begin(),
                {"run", folder / "recipe.json", "--seeds", folder / "seeds.csv", "-o", out, "--json"});
    more.append_range(images);
    outcome = runCli(more);
    CAPTURE(outcome.err);
    REQUIRE_FALSE(outcome.out.empty());
    const Json report = parseJson(outcome.out);
    CHECK(outcome.status == (report["failed"] == 0 ? 0 : 1));
    return {report["done"], report["skipped"], report["failed"]};
  }
  [[nodiscard]] bool maskIsRight(const std::string& name, int number) const {
    return dice(Mask::whereNonZero(readImage(out / name).image), cube(number)) > 0.97;
  }
  [[nodiscard]] std::ptrdiff_t summaryRows() const {
    return std::ranges::count(contentsOf(out / "summary.csv"), '\n') - 1;
  }

  ScratchFolder folder;
  std::filesystem::path out = folder / "out";
  Paths images;
  Outcome outcome;
};

}  // namespace

TEST_CASE("Of 100 images with 5 bad ones, 95 get masks and 5 are named") {
  Cubes cubes(100);
  std::filesystem::remove(cubes.images[0]);
  putText(cubes.images[17], "not an image");
  std::filesystem::resize_file(cubes.images[18], 100);
  writeImage(cubes.images[62], Image(Geometry{{3, 3, 3}}, PixelType::UInt8));
  std::filesystem::rename(cubes.images[99], cubes.folder / "unlisted.nii.gz");
  cubes.images[99] = cubes.folder / "unlisted.nii.gz";

  CHECK(cubes.run() == std::array{95, 0, 5});
  for (int number = 0; number < 100; ++number) {
    const std::string mask = fmt::format("case{}_mask.nii.gz", number);
    if (number == 0 || number == 17 || number == 18 || number == 62 || number == 99) {
      CHECK_THAT(cubes.outcome.err, mentions(cubes.images[number].string() + ": "));
      CHECK_FALSE(std::filesystem::exists(cubes.out / mask));
    } else {
      CHECK(cubes.maskIsRight(mask, number));
    }
  }
  CHECK(cubes.summaryRows() == 100);
  Cubes::writeCube(cubes.images[17], 17);
  CHECK(cubes.run() == std::array{1, 95, 4});
  CHECK(cubes.summaryRows() == 100);
}

TEST_CASE("A rerun redoes what has changed, and never replaces an edited mask unasked") {
  Cubes cubes(3);
  CHECK(cubes.run() == std::array{3, 0, 0});
  Cubes::writeCube(cubes.images[1], 10);
  writeMask(cubes.out / "case2_mask.nii.gz", Cubes::cube(8));
  CHECK(cubes.run() == std::array{1, 2, 0});
  CHECK(cubes.maskIsRight("case1_mask.nii.gz", 10));
  putText(cubes.folder / "recipe.json", Cubes::recipeWith(49));
  CHECK(cubes.run() == std::array{2, 0, 1});
  CHECK_THAT(cubes.outcome.err, mentions("has been edited"));
  CHECK(cubes.maskIsRight("case2_mask.nii.gz", 8));
  CHECK(cubes.run({"--overwrite"}) == std::array{3, 0, 0});
  cubes.out = cubes.folder.path();
  CHECK(cubes.run({"--overwrite", "--name", "{name}.nii.gz"}) == std::array{0, 0, 3});
  CHECK_THAT(cubes.outcome.err, mentions("would replace an input"));
}

TEST_CASE("Images of one name never share a mask") {
  Cubes cubes(2);
  for (int number = 0; number < 2; ++number) {
    const auto moved = cubes.folder / fmt::format("case{}/ct.nii.gz", number);
    std::filesystem::create_directory(moved.parent_path());
    std::filesystem::rename(std::exchange(cubes.images[number], moved), moved);
  }
  CHECK(cubes.run() == std::array{2, 0, 0});
  CHECK(cubes.maskIsRight("case1_ct_mask.nii.gz", 1));
  const Paths both = cubes.images;
  cubes.images = {both[0]};
  CHECK(cubes.run() == std::array{1, 0, 0});
  cubes.images = {both[1]};
  CHECK(cubes.run() == std::array{0, 0, 1});
  CHECK(cubes.maskIsRight("ct_mask.nii.gz", 0));
}

TEST_CASE("The manual's examples for GNU parallel and Slurm fill one folder and one summary") {
  Cubes cubes(12);
  const std::string manual = contentsOf(std::filesystem::path(STORED_FILES) / "../../../docs/projects.md");
  const auto example = [&](const std::string& start) {
    const std::size_t from = manual.find("    " + start);
    REQUIRE(from != std::string::npos);
    return manual.substr(from, manual.find("\n\n", from) - from);
  };
  // PoCL offers the CPU as two devices, and the shell stands in for the scheduler.
  const std::string parallel = "export POCL_DEVICES='pthread pthread'; " + example("parallel ");
  putText(cubes.folder / "job.sh", example("#!/bin/bash"));
  const std::string script =
      GENERATE(true, false)
          ? parallel
          : "for n in 0 1 2; do SLURM_ARRAY_TASK_ID=$n SLURM_ARRAY_TASK_COUNT=3 bash job.sh & done; wait";
  const Outcome outcome = runProgram(
      {"sh", "-c", "cd \"$1\"; PATH=$2:$PATH; mkdir scans; mv case* scans; ls scans/* >images.txt; " + script,
       "sh", cubes.folder.path(), builtProgram("")});
  CAPTURE(script, outcome.err);
  cubes.out = cubes.folder / "masks";
  CHECK(cubes.summaryRows() == 12);
  for (int number = 0; number < 12; ++number)
    CHECK(cubes.maskIsRight(fmt::format("case{}_mask.nii.gz", number), number));
}

TEST_CASE_METHOD(KeptSession, "A recipe's start is not used on another image, which can have its own") {
  paint(1, kDim);
  setThresholds(50, 250);
  segmenter.startFrom(session.document.labels().find(1));
  recipes.save(folder / "recipe.json");
  settle();
  writeImage(folder / "other.nii.gz", makeImage(grid, PixelType::Int16, [&](const Index& at) {
               return inBall(kBright, at) ? 100 : 0;
             }));
  writeMask(folder / "other_rough.nii.gz", ball(kBright));
  std::vector<std::string> command{"run", folder / "recipe.json", folder / "other.nii.gz", "-o",
                                   folder / "out"};
  CHECK_THAT(runCli(command).err, mentions("--start PATTERN"));
  command.insert(command.end(), {"--start", "{dir}/{name}_rough.nii.gz"});
  REQUIRE(runCli(command).status == 0);
  CHECK(dice(Mask::whereNonZero(readImage(folder / "out/other_mask.nii.gz").image), ball(kBright)) > 0.95);
}

TEST_CASE("Seeds are read as spreadsheets save them, and refused where they are ambiguous") {
  const ScratchFolder folder;
  const auto seedsOf = [&](const std::string& text) {
    putText(folder / "seeds.csv", text);
    return placeSeeds(SeedTable(folder / "seeds.csv").rowsOf("/study/scans/a, b.nii.gz"),
                      Geometry{{9, 9, 9}, {2, 2, 2}});
  };
  for (const char* text : {"image,i,j,k,radius\n\"a, b\",1,2,3,1.5\nb,4,4,4\n",
                           "Study 7;;\r\n\r\nRadius (mm);File name;I;J;K;Notes\r\n1,5;scans\\a, "
                           "b.nii.gz;1;2;3;\"x\r\ny\"\r\n;;;\r\n",
                           "image\tl\tp\ts\tradius\r/study/scans/a, b.nii.gz\t2,2\t4\t5,9\t1,5",
                           "image;r;a;s;radius\na, b;−2;-4;6;1.5"}) {
    CAPTURE(text);
    CHECK(seedsOf(text).seeds == std::vector<Seed>{{{1, 2, 3}, 1.5}});
  }
  putText(folder / "accents.csv", "image,i,j\nM\u00fcller,1,2");
  CHECK(SeedTable(folder / "accents.csv").rowsOf("/Mu\u0308ller.png").size() == 1);
  CHECK(seedsOf("image;i;j;k;kind\na, b;1;2;3;Outside").outside.size() == 1);
  const std::pair<const char*, const char*> refused[] = {
      {"image,x,y,z\na,1,2,3", "could mean any"},
      {"image,i,j,k,radius\na,1,2,3,1,5", "Line 2: It has more cells"},
      {"image;i;j;k\na;1.000;2;3", "whole number"},
      {"image;i;j;k\na;1;2;3\n;4;5;6", "Line 3: It names no image"},
      {"image;i;j\na, b;1;2", "has no k"},
      {"image,i,j,k\n\"a,1,2,3\nb,1,2,3", "never closed"}};
  for (const auto& [text, cause] : refused) CHECK_THROWS_WITH(seedsOf(text), mentions(cause));
}

}  // namespace isofront::test
