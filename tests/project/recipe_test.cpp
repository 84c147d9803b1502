#include "core/document/accepting.h"
#include "core/io/labels/label_files.h"
#include "tests/project/kept_session.h"
#include "tests/support/program.h"

namespace isofront::test {
namespace {

SparseMask voxelsIn(const std::filesystem::path& file) {
  return SparseMask(Mask::whereNonZero(readImage(file).image));
}

}  // namespace

TEST_CASE_METHOD(KeptSession, "A recipe and a command from a Live result give the identical mask") {
  const std::string name = "-it's $(touch x) `y` \"z\" !\nRECIPE";
  std::mt19937 random(3);
  const Image clean = session.document.image();
  writeImage(folder / (name + ".nii.gz"), makeImage(grid, PixelType::Float32, [&](const Index& at) {
               return clean.at(at) - 120 + std::normal_distribution(0.0, 15.0)(random);
             }));
  openImage(session, {folder / (name + ".nii.gz")});
  settle();
  segmenter.addSeed({kDim});
  settle();
  bool plain = true;
  SECTION("auto") {}
  SECTION("guessed thresholds") {
    segmenter.setParameters(Parameters().set(setting::kModel, "threshold"));
  }
  SECTION("filters, a box and an outside seed") {
    session.filtering.setChain({parseFilterStep("gaussian:sigma=0.7")});
    session.filtering.feedSolver();
    setThresholds(-200.0 / 3, 25);
    segmenter.setSetup({{{kDim, 1.7}}, {{{14, 14, 11}}}, Region{{2, 2, 10}, {30, 28, 20}}});
  }
  SECTION("a layer, a barrier and a locked label") {
    plain = false;
    session.layers.drive(addUptake());
    settle();
    setThresholds(13, 30);
    paint(2, {11, 21, 11});
    session.document.restyleLabel({.value = 2, .locked = true});
    segmenter.setBarrier(SparseMask(makeMask(grid, [](const Index& at) { return at[2] == 9; })));
  }
  SECTION("a start and a map") {
    plain = false;
    addUptake();
    openMap(session, folder / "uptake.nii.gz");
    settle();
    paint(1, kDim);
    segmenter.clearSeeds();
    segmenter.startFrom(session.document.labels().find(1));
    segmenter.setParameters(Parameters(segmenter.parameters()).set(setting::kLevel, 16));
  }
  settle();
  REQUIRE(frontVoxels().insideCount() > 50);
  std::string command;
  recipes.save(folder / "recipe.json");
  recipes.makeCommand([&](const std::string& text) { command = text; });
  settle();
  CAPTURE(command);
  CHECK(command.starts_with("isofront-cli segment") == plain);

  const std::string mask = name + "_mask.nii.gz";
  const Outcome run =
      runCli({"run", folder / "recipe.json", session.document.scan()->path, "-o", folder / "out"});
  CAPTURE(run.err);
  REQUIRE(run.status == 0);
  CHECK(voxelsIn(folder / "out" / mask) == frontVoxels());
  const Outcome pasted = runProgram(
      {"sh", "-c", "cd \"$1\" && PATH=$2:$PATH && " + command, "sh", folder.path(), builtProgram("")});
  CAPTURE(pasted.err);
  REQUIRE(pasted.status == 0);
  CHECK(voxelsIn(folder / mask) == frontVoxels());
  CHECK_FALSE(std::filesystem::exists(folder / "x"));
}

TEST_CASE_METHOD(KeptSession, "A radar scene's recipe and project read it as the window did") {
  std::mt19937 random(9);
  const Geometry flat{.size = {61, 47, 1}, .spacingKnown = false, .orientationKnown = false};
  writeImage(folder / "scene.tif", makeImage(flat, PixelType::Float32, [&](const Index& at) {
               const double power = std::hypot(at[0] - 30, at[1] - 20) < 14 ? 0.01 : 0.2;
               return power * std::gamma_distribution(4.0, 0.25)(random);
             }));
  openImage(session, {folder / "scene.tif", {.units = SarUnits::Power}});
  settle();
  segmenter.addSeed({{30, 20, 0}});
  recipes.save(folder / "recipe.json");
  keeper.saveAs(folder / "work.isofront");
  settle();
  const SparseMask lake = frontVoxels();
  CHECK(lake.insideCount() == Approx(std::numbers::pi * 14 * 14).epsilon(0.15));
  const Outcome run = runCli({"run", folder / "recipe.json", folder / "scene.tif", "-o", folder / "out"});
  CAPTURE(run.err);
  REQUIRE(run.status == 0);
  CHECK(readLabels(folder / "out/scene_mask.tif").labels.allVoxels() == lake);
  open(folder / "work.isofront");
  CHECK(frontVoxels() == lake);
}

TEST_CASE_METHOD(KeptSession, "Saving a recipe says what it omits") {
  const auto save = [&] {
    settle();
    recipes.save(folder / "recipe.json");
    settle();
    return lastNotice();
  };
  CHECK_FALSE(recipes.exists());
  setThresholds(50, 150);
  segmenter.addSeed({kDim});
  CHECK(save() == "Saved the recipe as recipe.json.");
  segmenter.play();
  CHECK(save() == "Saved the recipe as recipe.json.");
  setThresholds(60, 150);
  CHECK_THAT(save(), mentions("omits the changes"));
  segmenter.setMode(RunMode::Live);
  acceptFront(session);
  settle();
  paint(2, kBright);
  CHECK_THAT(save(), mentions("manual edits") && !mentions("omits the changes"));

  recipes.apply(folder / "recipe.json");
  settle();
  CHECK(segmenter.parameters().number(setting::kLower) == 60);
  CHECK(frontVoxels() == session.document.labels().at(1).voxels);
}

TEST_CASE("A recipe with a slip is refused, and the message names it") {
  const ScratchFolder folder;
  const std::pair<std::string, std::string> cases[] = {
      {R"("version": 2, "new": 1})", "newer Isofront"},
      {R"("version": 1, "parameters": {"lowr": 1}})", "unknown key \"lowr\""},
      {R"("version": 1, "parameters": {"lower": "1,5"}})", "\"parameters.lower\" must be a number"},
      {R"("version": 1, "parameters": {"lower": 1, "lower": 2}})", "given twice"},
      {R"("version": 1, "parameters": {"lower": 1, "balloon": 0}})", "does not act"},
      {R"("version": 1, "parameters": {"smoothness": -1}})", "smoothness must be between"},
      {R"("version": 1, "parameters": {"lower": null}})", "\"parameters.lower\" is null"},
      {R"("version": 1, "seeds": [{"voxel": [1, 2]}]})", "seeds[0].voxel"},
      {R"("version": 1, "filters": [{"name": "blur"}]})", "blur"},
      {"\n\"version\": 1,}", "line 2"}};
  for (const auto& [rest, cause] : cases) {
    putText(folder / "recipe.json", R"({"format": "isofront-recipe", )" + rest);
    CHECK_THROWS_WITH(readRecipe(folder / "recipe.json"), mentions(cause) && mentions("recipe.json"));
  }
}

}  // namespace isofront::test
