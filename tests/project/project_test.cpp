#include "core/io/files/compression.h"
#include "core/project/next_case.h"
#include "core/recipe/voxel_runs.h"
#include "tests/project/kept_session.h"

namespace isofront::test {
namespace {

namespace fs = std::filesystem;

/// Gives nearly every field of a project a value that is not its default.
void doAllKindsOfWork(KeptSession& kept) {
  Session& session = kept.session;
  kept.paint(1, KeptSession::kDim);
  kept.paint(7, KeptSession::kBright);
  session.document.restyleLabel({7, "Läsion \"A\"", {10, 200, 30}, 0.5, false, true});
  session.document.setPaintRule({PaintRule::Kind::OverOne, 7});
  const int layer = kept.addUptake();
  session.layers.setLook(layer, {{5, 19}, ColourMap::Viridis, 0.25, true, false});
  session.layers.addDerived(Layer::Kind::Speed);
  session.layers.drive(layer);
  kept.settle();
  session.filtering.setChain({parseFilterStep("gaussian:sigma=1.5")});
  kept.setThresholds(13, 30);
  session.segmenter.setBarrier(SparseMask(makeMask(kept.grid, [](const Index& at) { return at[0] == 13; })));
  session.segmenter.setSetup(
      {{{KeptSession::kDim, 2.5, 3}}, {{{30, 20, 5}}}, Region{{1, 2, 3}, {35, 27, 21}}});
  session.segmenter.startFrom(session.document.labels().find(1));
  session.measuring.setRulers({{{Point{1, 2, 3}, Point{4, 6, 3}}, 2}});
  session.document.setCurrentLabel(7);
  session.view.setCrosshair({5, 6, 7});
  session.view.setFraming({10, 11, 12}, 2);
  session.view.setAppearance(
      {.window = {-10, 150}, .colourMap = ColourMap::Hot, .interpolated = false, .overlayOpacity = 0.75});
  session.scene.setOptions({true, VolumePreset::Maximum});
  session.scene.setPose({{1, 2, 3}, {1, 0, 0}, {0, 0, 1}, 40});
  kept.settle();
}

void checkAllKindsOfWork(const KeptSession& kept) {
  const Session& session = kept.session;
  const LabelSet& labels = session.document.labels();
  REQUIRE(labels.labels().size() == 2);
  CHECK(labels.at(1).voxels == SparseMask(kept.ball(KeptSession::kDim)));
  CHECK(labels.at(7).voxels == SparseMask(kept.ball(KeptSession::kBright)));
  CHECK(session.document.currentLabel().style ==
        LabelStyle{7, "Läsion \"A\"", {10, 200, 30}, 0.5, false, true});
  CHECK(session.document.paintRule().over == 7);
  REQUIRE(session.layers.all().size() == 2);
  CHECK(session.layers.driver() == session.layers.all().data());
  CHECK(session.layers.all()[0].look == LayerLook{{5, 19}, ColourMap::Viridis, 0.25, true, false});
  CHECK(session.layers.all()[1].kind == Layer::Kind::Speed);
  CHECK(session.filtering.chain() == FilterChain{parseFilterStep("gaussian:sigma=1.5")});
  const Segmenter& segmenter = session.segmenter;
  CHECK(segmenter.parameters().number(setting::kLower) == 13);
  CHECK(segmenter.setup().seeds == std::vector<Seed>{{KeptSession::kDim, 2.5, 3}});
  CHECK(segmenter.setup().outside == std::vector<Seed>{{{30, 20, 5}}});
  CHECK(segmenter.setup().box == Region{{1, 2, 3}, {35, 27, 21}});
  CHECK(segmenter.marks().barrier.insideCount() == 29 * 23);
  CHECK(segmenter.marks().startLabel == 1);
  CHECK(segmenter.marks().start == labels.at(1).voxels);
  CHECK(session.measuring.rulers().at(0).length() == 5);
  CHECK(session.view.crosshair() == Index{5, 6, 7});
  CHECK(session.view.centre() == ContinuousIndex{10, 11, 12});
  CHECK(session.view.zoom() == 2);
  CHECK(session.view.appearance() == Appearance{.window = {-10, 150},
                                                .colourMap = ColourMap::Hot,
                                                .interpolated = false,
                                                .overlayOpacity = 0.75});
  CHECK(session.scene.options() == SceneOptions{true, VolumePreset::Maximum});
  CHECK(session.scene.pose() == CameraPose{{1, 2, 3}, {1, 0, 0}, {0, 0, 1}, 40});
  CHECK(kept.frontVoxels().insideCount() > 100);
  CHECK(session.document.history.undoNames(1).empty());
  CHECK_FALSE(kept.keeper.hasUnsavedWork());
}

}  // namespace

TEST_CASE("Any set of voxels comes back from its runs, and bad runs are refused") {
  std::mt19937 random(5);
  for (const Size& size : {Size{70, 35, 34}, Size{33, 67, 1}, Size{1, 1, 1}}) {
    for (const double share : {0.0, 0.02, 0.5, 0.98, 1.0}) {
      const Geometry grid{size};
      const SparseMask voxels(
          makeMask(grid, [&](const Index&) { return std::bernoulli_distribution(share)(random); }));
      CHECK(parseRuns(runsText(voxels), grid) == voxels);
    }
  }
  const Geometry grid{{4, 2, 2}};
  CHECK(runsText(SparseMask(makeMask(grid, [&](const Index& at) { return grid.offset(at) % 13 >= 3; }))) ==
        "3 10");
  for (const char* bad : {"3 14", "-1 2", "1,2", "1  2", "x", "99999999999999999999 1"})
    CHECK_THROWS_WITH(parseRuns(bad, grid), mentions("malformed"));
}

TEST_CASE_METHOD(KeptSession, "A project holds all the work, also after its folder has moved") {
  doAllKindsOfWork(*this);
  CHECK(keeper.hasUnsavedWork());
  keeper.saveAs(folder / "work.isofront");
  recipes.save(folder / "recipe.json");
  settle();
  CHECK_FALSE(keeper.hasUnsavedWork());

  KeptSession other;
  fs::rename(folder.path(), other.folder / "moved");
  other.open(other.folder / "moved/work.isofront");
  CHECK(other.lastNotice().empty());
  checkAllKindsOfWork(other);
  CHECK(other.frontVoxels() == frontVoxels());
  other.session.view.setCrosshair({});
  CHECK_FALSE(other.keeper.hasUnsavedWork());
  other.segmenter.setBarrier({});
  CHECK(other.keeper.hasUnsavedWork());
}

// The stored files must never be changed: they stand for those that users have.
TEST_CASE_METHOD(KeptSession, "A project and a recipe of version 1 open whole") {
  const fs::path stored = fs::path(STORED_FILES) / "version-1";
  open(stored / "work.isofront");
  CHECK(lastNotice().empty());
  checkAllKindsOfWork(*this);

  const Recipe recipe = readRecipe(stored / "recipe.json");
  CHECK(recipe.parameters.number(setting::kUpper) == 30);
  CHECK(recipe.setup.seeds == segmenter.setup().seeds);
  CHECK(recipe.setup.outside == segmenter.setup().outside);
  CHECK(recipe.setup.box == segmenter.setup().box);
  CHECK(recipe.start == segmenter.marks().start);
  CHECK(recipe.barrier == segmenter.marks().barrier.united(segmenter.marks().locked));
  CHECK(recipe.layer.value().path.filename() == "uptake.nii.gz");
  CHECK(recipe.original.value().checksum == session.document.scan()->checksum);
}

TEST_CASE_METHOD(KeptSession, "A project notices an image that has changed or gone") {
  paint(1, kDim);
  addUptake();
  const fs::path project = folder / "work.isofront";
  keeper.saveAs(project);
  settle();
  const auto sevens = [](const Index&) { return 7; };

  SECTION("other voxels, and no layer") {
    writeImage(folder / "balls.nii.gz", makeImage(grid, PixelType::Int16, sevens));
    fs::remove(folder / "uptake.nii.gz");
    open(project);
    CHECK_THAT(lastNotice(), mentions("have changed since") && mentions("A layer was left out"));
    CHECK(session.document.hasLabelledVoxels());
  }
  SECTION("another grid, until the user finds it") {
    fs::rename(folder / "balls.nii.gz", folder / "renamed.nii.gz");
    writeImage(folder / "balls.nii.gz", makeImage(awkwardGeometry({9, 9, 9}), PixelType::Int16, sevens));
    std::string reason;
    keeper.open({.path = project, .locate = [&](const std::string& why) { reason = why; }});
    settle();
    CHECK_THAT(reason, mentions("another size or position"));
    keeper.open({project, folder / "renamed.nii.gz"});
    settle();
    CHECK(session.document.scan()->name() == "renamed");
    CHECK(keeper.hasUnsavedWork());
  }
}

TEST_CASE_METHOD(KeptSession, "A newer or damaged project is refused, and the open work stays") {
  paint(1, kDim);
  keeper.saveAs(folder / "work.isofront");
  settle();
  paint(2, kBright);
  const std::string packed = contentsOf(folder / "work.isofront");
  const auto edited = [text = gunzipped(packed, 1 << 20)](const std::string& from, const std::string& to) {
    return gzipped(std::string(text).replace(text.find(from), from.size(), to));
  };
  const std::pair<std::string, std::string> cases[] = {
      {edited("\"version\": 1", "\"version\": 2"), "from a newer Isofront"},
      {edited("\"locked\": false", "\"locked\": 0"), "labels[0].locked"},
      {edited("[37, 29, 23]", "[3, 2, 2]"), "does not fit the grid"},
      {packed.substr(0, packed.size() / 2), "damaged or cut short"},
      {"", "no Isofront project"}};
  for (const auto& [bytes, cause] : cases) {
    putText(folder / "bad.isofront", bytes);
    open(folder / "bad.isofront");
    CHECK_THAT(lastNotice(), mentions(cause) && mentions("bad.isofront"));
    CHECK(session.document.labels().labels().size() == 2);
  }
}

TEST_CASE_METHOD(KeptSession, "Two windows do not save over each other") {
  const fs::path project = folder / "work.isofront";
  keeper.saveAs(project);
  settle();
  KeptSession other;
  other.open(project);
  other.paint(2, kBright);
  other.keeper.save();
  other.keeper.save();
  other.settle();
  CHECK_THAT(other.lastNotice(), mentions("Saved the project"));
  paint(1, kDim);
  keeper.save();
  settle();
  CHECK_THAT(lastNotice(), mentions("another window or program"));
  CHECK(keeper.hasUnsavedWork());
  CHECK(readProject(project).work.labels.find(2));
}

TEST_CASE_METHOD(KeptSession, "A paused front is saved as it is") {
  setThresholds(50, 150);
  segmenter.addSeed({kDim});
  segmenter.rewind();
  for (int step = 0; step < 4; ++step) segmenter.step();
  settle();
  const SparseMask paused = frontVoxels();
  keeper.saveAs(folder / "work.isofront");
  settle();
  open(folder / "work.isofront");
  CHECK(session.document.labels().at(2).voxels == paused);
}

TEST_CASE_METHOD(KeptSession, "The next case comes with its mask, and keeps names, window and settings") {
  const Image image = session.document.image();
  for (const char* name : {"case2.nii.gz", "case10.nii.gz"}) writeImage(folder / name, image);
  writeMask(folder / "case2_mask.nii.gz", ball(kBright));
  session.document.restyleLabel({1, "Liver", {1, 2, 3}});
  session.view.set(&Appearance::window, {20, 40});
  setThresholds(50, 150);
  const auto go = [&](int places) {
    openNextCase(session, keeper, recipes, places);
    settle();
    return session.document.scan()->name();
  };
  CHECK(go(1) == "case2");
  CHECK(session.document.labels().at(1) == Label{{1, "Liver", {1, 2, 3}}, SparseMask(ball(kBright))});
  CHECK_FALSE(keeper.hasUnsavedWork());
  paint(2, kDim);
  keeper.saveAs(folder / "case2.isofront");
  settle();
  CHECK(go(1) == "case10");
  CHECK_FALSE(session.document.hasLabelledVoxels());
  CHECK(session.view.appearance().window == IntensityRange{20, 40});
  CHECK(segmenter.parameters().number(setting::kUpper) == 150);
  CHECK(go(1) == "case10");
  CHECK_THAT(lastNotice(), mentions("last case"));
  CHECK(go(-1) == "case2");
  CHECK(session.document.labels().at(2).voxels.insideCount() > 0);
}

TEST_CASE_METHOD(KeptSession,
                 "The next case lies beyond an unreadable one, and takes no layer's thresholds") {
  putText(folder / "case1.nii.gz", "cut short");
  writeImage(folder / "case2.nii.gz", session.document.image());
  session.layers.drive(addUptake());
  settle();
  setThresholds(15, 20);
  openNextCase(session, keeper, recipes, 1);
  settle();
  CHECK(session.document.scan()->name() == "case2");
  CHECK_THAT(lastNotice(), mentions("Skipped case1"));
  CHECK_FALSE(segmenter.parameters().isSet(setting::kLower));
}

TEST_CASE_METHOD(KeptSession, "Labels that are painted while another file is read are not discarded") {
  writeImage(folder / "case.nii.gz", session.document.image());
  keeper.saveAs(folder / "work.isofront");
  settle();
  const std::vector<std::function<void()>> openings{[&] { openImage(session, {folder / "case.nii.gz"}); },
                                                    [&] { keeper.open({folder / "work.isofront"}); },
                                                    [&] { openNextCase(session, keeper, recipes, 1); }};
  std::int32_t value = 0;
  for (const auto& start : openings) {
    start();
    paint(++value, kDim);
    const LabelSet painted = session.document.labels();
    settle();
    CHECK(session.document.labels() == painted);
    CHECK_THAT(lastNotice(), mentions("Nothing was opened"));
  }
  openings.front()();
  settle();
  CHECK(session.document.scan()->name() == "case");
}

}  // namespace isofront::test
