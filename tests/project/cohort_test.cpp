#include <fmt/format.h>

#include "core/cohort/seed_table.h"
#include "tests/project/cubes.h"

namespace isofront::test {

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

TEST_CASE("Images of one name never share a mask, and keep theirs when the list changes") {
  Cubes cubes(2);
  for (int number = 0; number < 2; ++number) cubes.moveImage(number, fmt::format("case{}/ct.nii.gz", number));
  CHECK(cubes.run() == std::array{2, 0, 0});
  CHECK(cubes.maskIsRight("case1_ct_mask.nii.gz", 1));
  const Paths both = cubes.images;
  cubes.images = {both[0]};
  CHECK(cubes.run() == std::array{0, 1, 0});
  CHECK(cubes.summaryRows() == 2);

  cubes.out = cubes.folder / "apart";
  CHECK(cubes.run() == std::array{1, 0, 0});
  cubes.images = {both[1]};
  CHECK(cubes.run() == std::array{0, 0, 1});
  cubes.images = both;
  CHECK(cubes.run() == std::array{1, 1, 0});
  CHECK(cubes.maskIsRight("ct_mask.nii.gz", 0));
  CHECK(cubes.summaryRows() == 2);
}

TEST_CASE("A mask's name has as many folders as tell the images apart") {
  Cubes cubes(2);
  for (int number = 0; number < 2; ++number) cubes.moveImage(number, fmt::format("p{}/st/ct.nii.gz", number));
  putText(cubes.folder / "seeds.csv", "image,i,j,k\np0/st/ct,5,5,5\np1/st/ct,5,5,5");
  CHECK(cubes.run() == std::array{2, 0, 0});
  CHECK(cubes.maskIsRight("p1_st_ct_mask.nii.gz", 1));
}

TEST_CASE("A row of seeds that names two images is refused, also by separate processes") {
  Cubes cubes(2);
  for (int number = 0; number < 2; ++number) cubes.moveImage(number, fmt::format("p{}/ct.nii.gz", number));
  putText(cubes.folder / "seeds.csv", "image,i,j,k\nct,5,5,5");
  const Paths both = cubes.images;
  const std::vector<std::string> naming{"--name", "{folder}.nii.gz"};
  cubes.images = {both[0]};
  CHECK(cubes.run(naming) == std::array{1, 0, 0});
  cubes.images = {both[1]};
  CHECK(cubes.run(naming) == std::array{0, 0, 1});
  CHECK_THAT(cubes.outcome.err, mentions("'ct' in the seeds names both"));
  putText(cubes.folder / "seeds.csv", "image,i,j,k,label\nct,6,5,5,1\nct,5,5,5,2");
  CHECK(cubes.run(naming) == std::array{1, 0, 0});
  CHECK_THAT(cubes.outcome.err, mentions("different labels"));
}

TEST_CASE("A row of seeds that nearly names an image fails it, unless it is another image's") {
  Cubes cubes(2);
  cubes.moveImage(0, "a/case0.nii.gz");
  cubes.moveImage(1, "b/case0.nii.gz");
  cubes.images.pop_back();
  const auto runWith = [&](const std::string& rows) {
    putText(cubes.folder / "seeds.csv", "image,i,j,k\n" + rows);
    return cubes.run();
  };
  for (const char* others : {"case10,5,5,5", "b/case0,5,5,5", "y/case0,5,5,5\nz/case0,5,5,5"})
    CHECK(runWith(std::string("a/case0,5,5,5\n") + others)[2] == 0);
  for (const std::string slip :
       {"Case0", "case000", "case_0", "case0.nii", "old/case0", "A", "C:/a/case0.nii.gz"}) {
    CHECK(runWith("case0,5,5,5\n" + slip + ",5,5,5") == std::array{0, 0, 1});
    CHECK_THAT(cubes.outcome.err, mentions("'" + slip + "' in the seeds seems meant"));
  }
  runWith("CASE0,5,5,5");
  CHECK_THAT(cubes.outcome.err, mentions("No row of the seeds names it. 'CASE0'"));
}

TEST_CASE("An image in the recipe's place is named as that") {
  const Cubes cubes(1);
  CHECK_THAT(runCli({"run", cubes.images[0], cubes.folder / "recipe.json", "-o", cubes.out}).err,
             mentions("no text") && mentions("recipe comes first"));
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
      {"image;i (mm);j (mm);k (mm)\na;1;2;3", "'i (mm)' is in mm"},
      {"image;i_mm;j_mm;k_mm\na;1;2;3", "'i_mm' is in mm"},
      {"image;l [voxels];p;s\na;1;2;3", "is in px"},
      {"image;i;j;k;radius (cm)\na;1;2;3;1", "is in cm"},
      {"image;i;j;k;Radius in cm\na;1;2;3;1", "is in cm"},
      {"image;i;j;k;radius_px\na, b;1;2;3;1", "radius is in px"},
      {"image;i;j;k;type\na;1;2;3;Outside", "'type' says outside"},
      {"image;i;j\na, b;1;2", "has no k"},
      {"image,i,j,k\n\"a,1,2,3\nb,1,2,3", "never closed"}};
  for (const auto& [text, cause] : refused) CHECK_THROWS_WITH(seedsOf(text), mentions(cause));
}

}  // namespace isofront::test
