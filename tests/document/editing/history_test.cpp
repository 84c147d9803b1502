#include <malloc.h>

#include "core/document/accepting.h"
#include "core/document/tools/options.h"
#include "core/image/front_voxels.h"
#include "tests/document/phantom_session.h"

namespace isofront::test {

TEST_CASE_METHOD(PhantomSession, "Undoing an accept brings back the seeds, the thresholds and the front") {
  setThresholds(50, 150);
  segmenter.addSeed({kDim});
  settle();
  const Mask front = segmenter.front()->snapshot.toMask();
  acceptFront(session);
  settle();
  CHECK(session.document.history.undoNames(9) == std::vector<std::string>{"Accept", "Add Seeds"});
  session.document.undo();
  settle();
  CHECK_FALSE(session.document.hasLabelledVoxels());
  CHECK(dice(segmenter.front()->snapshot.toMask(), front) == 1);
  setThresholds(60, 140);
  session.document.undo();
  CHECK_FALSE(segmenter.seeded());
  CHECK(segmenter.parameters().number(setting::kLower) == 60);
}

TEST_CASE_METHOD(PhantomSession, "A cancelled gesture and a retracted click leave the history as it was") {
  const History& history = session.document.history;
  session.tools.pick("brush");
  session.tools.press(at(kDim));
  session.tools.drag(at(kBright, 50));
  session.document.undo();  // Not in the middle of a stroke.
  session.tools.release();
  const LabelSet painted = session.document.labels();
  CHECK(history.undoNames(9) == std::vector<std::string>{"Paint"});
  session.document.undo();
  session.tools.press(at({5, 5, 5}));
  session.tools.cancel();
  session.tools.pick("seed");
  session.tools.press(at(kDim));
  session.tools.release();
  session.tools.retractClick();
  CHECK_FALSE(segmenter.seeded());
  CHECK(history.undoNames(9).empty());
  session.document.redo();
  CHECK(session.document.labels() == painted);
}

TEST_CASE_METHOD(PhantomSession, "Accepting follows the rule for painting") {
  setThresholds(50, 150);
  const SparseMask half(makeMask(grid, [](const Index& at) { return at[0] < kDim[0]; }));
  LabelSet labels = session.document.labels();
  labels.paint(1, half);
  session.document.editLabels("Paint", labels);
  session.document.addLabel();
  segmenter.addSeed({kDim});
  settle();
  const SparseMask front = voxelsOf(segmenter.front()->snapshot);
  const auto accepted = [&](const PaintRule& rule) {
    session.document.setPaintRule(rule);
    acceptFront(session);
    settle();
    const LabelSet result = session.document.labels();
    session.document.undo();
    return std::pair(result.at(1).voxels, result.at(2).voxels);
  };
  using Kind = PaintRule::Kind;
  CHECK(accepted({Kind::OverAll}) == std::pair(half.subtracted(front), front));
  CHECK(accepted({Kind::Overlap}) == std::pair(half, front));
  CHECK(accepted({Kind::OverOne, 0}) == std::pair(half, front.subtracted(half)));
  CHECK(accepted({Kind::OverOne, 1}) == std::pair(half.subtracted(front), front.intersected(half)));
  session.document.setPaintRule({Kind::OverOne, 2});
  acceptFront(session);
  settle();
  CHECK_THAT(notices.back().text, mentions("Paint over"));
  CHECK(segmenter.seeded());
}

TEST_CASE_METHOD(PhantomSession, "The history of 200 strokes on a large label takes under 50 MB") {
  grid = {.size = {512, 512, 400}};
  session.document.open(std::make_shared<Scan>(Scan{.image = Image(grid, PixelType::UInt8)}));
  SparseMask::Builder half(grid);
  forEachVoxel({{0, 0, 100}, {1, 512, 300}}, [&](const Index& row) { half.addRun(row, 512); });
  LabelSet labels = session.document.labels();
  labels.paint(1, half.finish());
  session.document.editLabels("Import", labels);
  session.document.addLabel();
  const LabelSet before = session.document.labels();
  session.tools.pick("brush");
  session.tools.setOptions(Parameters().set(tool_option::kSize, 15).set(tool_option::kBall, 1));
  const auto heap = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  const std::size_t start = heap();
  std::mt19937 random(3);
  const auto between = [&](int low, int high) { return std::uniform_int_distribution(low, high)(random); };
  for (int stroke = 0; stroke < 200; ++stroke) {
    Index voxel{between(50, 300), between(50, 450), between(110, 290)};
    session.tools.press(at(voxel));
    for (int move = 0; move < 5; ++move) {
      voxel = {voxel[0] + 30, voxel[1] + between(-10, 10), voxel[2]};
      session.tools.drag(at(voxel, 10));
    }
    session.tools.release();
  }
  CHECK(heap() < start + 50'000'000);
  CHECK(session.document.history.undoNames(999).size() == 202);
  for (int stroke = 0; stroke < 200; ++stroke) session.document.undo();
  CHECK(session.document.labels() == before);
}

TEST_CASE_METHOD(PhantomSession,
                 "Seeking gives the very front of that step, through changes made on the way") {
  std::map<std::int64_t, Mask> seen;
  const auto takeSteps = [&](int steps) {
    for (int step = 0; step < steps; ++step) {
      segmenter.step();
      settle();
      seen[segmenter.place()] = segmenter.front()->snapshot.toMask();
    }
  };
  const auto isAsSeen = [&](std::int64_t step) {
    segmenter.seek(step);
    settle();
    return segmenter.front()->status.steps == step &&
           dice(segmenter.front()->snapshot.toMask(), seen.at(step)) == 1;
  };
  setThresholds(50, 150);
  segmenter.addSeed({kDim});
  segmenter.rewind();
  takeSteps(4);
  setThresholds(50, 350);
  segmenter.addSeed({kBright});
  takeSteps(6);
  for (const std::int64_t step : {2, 9, 6, 3, 10, 1}) CHECK(isAsSeen(step));
  CHECK(segmenter.front()->course.lastStep() == 10);

  takeSteps(1);  // With the present seeds, so what came later is gone.
  CHECK(segmenter.front()->snapshot.inside(kBright));
  CHECK(segmenter.front()->course.lastStep() == 2);
  takeSteps(3);
  segmenter.setBarrier(SparseMask(makeMask(grid, [](const Index& at) { return at[0] == kDim[0] + 3; })));
  settle();
  CHECK(segmenter.front()->status.steps == 5);
}

TEST_CASE("A course keeps its ends and a bounded number of moments") {
  Course course;
  for (std::int64_t step = 0; step <= 20'000; ++step) course.note({.steps = step});
  CHECK(course.moments().size() <= 600);
  CHECK(course.moments().size() > 100);
  CHECK(course.moments().front().status.steps == 0);
  CHECK(course.lastStep() == 20'000);
}

}  // namespace isofront::test
