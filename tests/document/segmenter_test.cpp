#include "core/document/accepting.h"
#include "core/document/exporting.h"
#include "tests/document/phantom_session.h"

namespace isofront::test {

TEST_CASE_METHOD(PhantomSession, "A burst of changes ends in the solver's own result for the last") {
  segmenter.addSeed({kDim});
  int fronts = 0;
  const Connection counting = segmenter.frontChanged.connect([&] { ++fronts; });
  for (int upper = 1150; upper >= 150; --upper) setThresholds(50, upper);
  saveMask(session, folder / "mask.nrrd");  // Before there is any front.
  settle();
  CHECK(fronts < 500);

  Solver solver(device(), session.document.image());
  solver.start(segmenter.setup(), segmenter.parameters());
  solver.run();
  CHECK(dice(segmenter.front()->snapshot.toMask(), solver.mask()) == 1);
  CHECK(dice(Mask::whereNonZero(readImage(folder / "mask.nrrd").image), solver.mask()) == 1);
  CHECK(dice(solver.mask(), ball(kDim)) > 0.85);
  CHECK_FALSE(session.hasUnsavedWork());
}

TEST_CASE_METHOD(PhantomSession, "Thresholds that are not set are taken from round the seed") {
  segmenter.setParameters(Parameters().set(setting::kModel, "threshold"));
  segmenter.addSeed({kBright});
  settle();
  CHECK(segmenter.parametersInForce().number(setting::kLower) > 100);
  CHECK(dice(segmenter.front()->snapshot.toMask(), ball(kBright)) > 0.7);
}

TEST_CASE_METHOD(PhantomSession, "Contradicting thresholds are explained, save nothing, and can be mended") {
  setThresholds(150, 50);
  segmenter.addSeed({kDim});
  saveMask(session, folder / "mask.nrrd");
  settle();
  CHECK_FALSE(segmenter.problem().empty());
  CHECK_FALSE(segmenter.front());
  CHECK_FALSE(std::filesystem::exists(folder / "mask.nrrd"));
  CHECK(notices.back().level == Notice::Level::Failure);
  setThresholds(50, 150);
  settle();
  CHECK(segmenter.problem().empty());
  CHECK(segmenter.front()->status.voxels > 100);
}

TEST_CASE_METHOD(PhantomSession, "No single step is lost, and changes act on the front as it is") {
  setThresholds(50, 250);
  segmenter.addSeed({kDim});
  segmenter.rewind();
  for (int step = 0; step < 3; ++step) segmenter.step();
  settle();
  CHECK(segmenter.front()->status.steps == 3);
  segmenter.addSeed({kBright});
  setThresholds(40, 260);
  settle();
  CHECK(segmenter.front()->status.steps == 3);
  CHECK(segmenter.front()->snapshot.inside(kBright));
  segmenter.setStepsPerFrame(64);
  segmenter.play();
  CHECK(segmenter.playing());
  settle();
  CHECK(segmenter.front()->stopped());
  CHECK_FALSE(segmenter.playing());
}

TEST_CASE_METHOD(PhantomSession, "A front that arrives after its seeds are gone is not shown") {
  setThresholds(50, 150);
  segmenter.addSeed({kDim});
  bool drained = false;
  session.compute.worker().post([&] { session.dispatch([&] { drained = true; }); });
  segmenter.setSetup({});
  loop.runUntil([&] { return drained; });
  CHECK_FALSE(segmenter.front());
  CHECK_FALSE(segmenter.busy());
}

TEST_CASE_METHOD(PhantomSession,
                 "The seed tool places, moves and removes seeds, and a gesture can be cancelled") {
  const auto seeds = [&] { return segmenter.setup().seeds; };
  session.tools.press(at({-3, 5, 5}));
  CHECK(seeds().empty());
  session.tools.press(at(kDim));
  CHECK(session.view.crosshair() == kDim);
  session.tools.press(at(kDim));
  session.tools.drag(at(kBright, 50));
  CHECK(seeds() == std::vector<Seed>{{.centre = kBright, .label = 1}});
  CHECK(session.tools.cancel());
  CHECK(seeds() == std::vector<Seed>{{.centre = kDim, .label = 1}});
  Pointer removing = at(kDim);
  removing.control = true;
  session.tools.press(removing);
  CHECK(seeds().empty());
}

TEST_CASE_METHOD(PhantomSession, "Accepting moves the front into the current label, unless that is locked") {
  setThresholds(50, 150);
  segmenter.addSeed({kDim});
  settle();
  const Mask front = segmenter.front()->snapshot.toMask();
  LabelStyle style = session.document.currentLabel().style;
  style.locked = true;
  session.document.restyleLabel(style);
  acceptFront(session);
  settle();
  CHECK_THAT(notices.back().text, mentions("locked"));
  CHECK(segmenter.front());

  session.document.addLabel();
  acceptFront(session);
  settle();
  CHECK(dice(session.document.labels().at(2).voxels.toMask(), front) == 1);
  CHECK(segmenter.setup().seeds.empty());
  CHECK(session.hasUnsavedWork());
  session.document.undo();
  CHECK_FALSE(session.document.hasLabelledVoxels());
  session.document.redo();
  CHECK(session.document.labels().at(2).voxels.insideCount() == front.insideCount());
}

TEST_CASE_METHOD(PhantomSession, "Accepting keeps a preset's thresholds, and forgets those that were tuned") {
  segmenter.setParameters(setting::resolved(Parameters().set(setting::kPreset, "bone"))
                              .set(setting::kLower, 50)
                              .set(setting::kUpper, 150));
  segmenter.addSeed({kDim});
  acceptFront(session);
  settle();
  segmenter.addSeed({kBright});
  CHECK(segmenter.solverParameters().find(setting::kLower) == 200);
  CHECK_FALSE(segmenter.solverParameters().isSet(setting::kUpper));
}

TEST_CASE_METHOD(PhantomSession, "A save that waits for the front never writes something else") {
  setThresholds(50, 150);
  segmenter.addSeed({kDim});
  acceptFront(session);
  settle();
  REQUIRE(session.document.hasLabelledVoxels());
  segmenter.addSeed({kBright});
  saveMask(session, folder / "mask.nrrd");
  SECTION("after the seeds were cleared") {
    segmenter.setSetup({});
  }
  SECTION("after the run was halted") {
    segmenter.halt();
  }
  settle();
  CHECK_FALSE(std::filesystem::exists(folder / "mask.nrrd"));
}

TEST_CASE_METHOD(PhantomSession, "A failed open or save loses nothing") {
  setThresholds(50, 150);
  segmenter.addSeed({kDim});
  openImage(session, {folder / "missing.nii"});
  settle();
  saveMask(session, folder / "balls.nii.gz");
  saveMask(session, folder / "no such folder" / "mask.nii");
  settle();
  REQUIRE(notices.size() == 3);
  for (const Notice& notice : notices) CHECK(notice.level == Notice::Level::Failure);
  CHECK(readImage(folder / "balls.nii.gz").image.at(kBright) == 200);
  CHECK(segmenter.front());
  CHECK(session.hasUnsavedWork());
}

}  // namespace isofront::test
