// The window's work, without the window, while it is cancelled, killed, or left without disk or memory.

#include <sys/wait.h>
#include <unistd.h>

#include <random>
#include <set>

#include "core/document/accepting.h"
#include "core/document/exporting.h"
#include "core/document/importing.h"
#include "core/project/autosave.h"
#include "tests/injector/injector.h"
#include "tests/project/kept_session.h"

namespace isofront::test {
namespace {

namespace fs = std::filesystem;

/// The faults of files strike in the current folder.
struct FaultySession : KeptSession {
  FaultySession() { fs::current_path(folder.path()); }
  ~FaultySession() {
    injectFault("", 0);
    std::error_code ignored;
    fs::current_path(started, ignored);
  }
  [[nodiscard]] bool hasStrays() const {
    return std::ranges::any_of(fs::recursive_directory_iterator(folder.path()), [](const fs::path& file) {
      return file.filename().string().starts_with(".isofront-");
    });
  }
  [[nodiscard]] SparseMask solvedAfresh() const {
    Solver solver(device(), session.filtering.solverScan().image);
    solver.start(segmenter.setup(), segmenter.solverParameters());
    solver.run();
    return SparseMask(solver.mask());
  }

  fs::path started = fs::current_path();
};

std::size_t labelledCount(const LabelSet& labels) {
  return std::ranges::count_if(labels.labels(),
                               [](const Label& one) { return one.voxels.insideCount() > 0; });
}

}  // namespace

// Autosave writes its copies through Snapshot::write() too.
TEST_CASE_METHOD(FaultySession, "A kill at any step leaves the old project or the new one") {
  const fs::path file = folder / "work.isofront";
  paint(1, kDim);
  const Snapshot old(session);
  paint(2, kBright);
  const Snapshot latest(session);
  std::set<std::size_t> outcomes;
  int status = 0;
  for (int step = 1; step == 1 || WIFSIGNALED(status); ++step) {
    old.write(file);
    const pid_t child = fork();
    if (child == 0) {
      injectFault("kill", step);
      latest.write(file);
      _exit(0);
    }
    waitpid(child, &status, 0);
    if (WIFSIGNALED(status)) outcomes.insert(labelledCount(readProject(file).work.labels));
    REQUIRE((status == 0 || WTERMSIG(status) == SIGKILL));
  }
  CHECK(outcomes == std::set<std::size_t>{1, 2});
}

TEST_CASE_METHOD(FaultySession, "On a full disk the project stays whole, and the work counts as unsaved") {
  paint(1, kDim);
  keeper.saveAs(folder / "work.isofront");
  settle();
  paint(2, kBright);
  for (const int call : {1, 2}) {
    injectFault("full", call);
    keeper.save();
    settle();
    CHECK_THAT(lastNotice(), mentions("work.isofront': the disk is full"));
    CHECK(labelledCount(readProject(keeper.path()).work.labels) == 1);
    CHECK(keeper.hasUnsavedWork());
    CHECK_FALSE(hasStrays());
    notices.clear();
  }
  injectFault("", 0);
  keeper.save();
  settle();
  CHECK(labelledCount(readProject(keeper.path()).work.labels) == 2);
}

TEST_CASE_METHOD(FaultySession, "On a full disk autosave keeps its last copy, says so, and recovers") {
  Autosave autosave(session, keeper, folder / "recovery", std::chrono::milliseconds(5));
  int written = 0;
  const Connection counting = autosave.written.connect([&] { ++written; });
  const auto keptLabels = [&] {
    for (const fs::path& file : fs::directory_iterator(folder / "recovery")) {
      if (isProjectFile(file) && !file.filename().string().starts_with('.'))
        return labelledCount(readProject(file).work.labels);
    }
    return std::size_t{0};
  };
  paint(1, kDim);
  loop.runUntil([&] { return written == 1; });
  injectFault("full", 1);
  paint(2, kBright);
  loop.runUntil([&] { return lastNotice().starts_with("Autosave has failed"); });
  CHECK_THAT(lastNotice(), mentions("the disk is full"));
  CHECK(keptLabels() == 1);
  injectFault("", 0);
  loop.runUntil([&] { return written == 2; });
  CHECK(keptLabels() == 2);
  CHECK_FALSE(hasStrays());
}

TEST_CASE("Without device memory at any allocation or launch, the session says so and works on afterwards") {
  const auto [fault, stride] = GENERATE(std::pair("memory", 1), std::pair("launch", 7));
  const bool thorough = std::getenv("ISOFRONT_THOROUGH") != nullptr;
  int failures = 0;
  for (int call = 1, calls = 1; call <= calls; call += stride * (thorough ? 1 : 5)) {
    CAPTURE(fault, call);
    FaultySession one;
    one.session.filtering.setChain({parseFilterStep("gaussian:sigma=1")});
    injectFault(fault, call);
    one.session.filtering.feedSolver();
    one.settle();
    one.segmenter.addSeed({KeptSession::kDim});
    one.settle();
    const std::string told = one.lastNotice() + one.segmenter.problem();
    if (countedCalls() >= call && !one.segmenter.front()) CHECK_THAT(told, mentions("ran out of memory"));
    failures += !one.segmenter.front();

    calls = countedCalls() >= call ? INT32_MAX : 0;
    injectFault("", 0);
    if (one.segmenter.front()) CHECK(one.frontVoxels() == one.solvedAfresh());
    one.segmenter.addSeed({KeptSession::kBright});
    one.settle();
    CHECK(one.frontVoxels() == one.solvedAfresh());
  }
  CHECK(failures > 0);
}

TEST_CASE_METHOD(FaultySession,
                 "Work that is cancelled at random moments leaves a sound session and whole files") {
  std::mt19937 random(7);
  paint(1, kDim);
  const auto seed = [&] { segmenter.setSetup({{{random() % 2 == 0 ? kDim : kBright}}}); };
  const std::vector<std::function<void()>> actions{
      seed,
      seed,
      [&] { setThresholds(50, 150 + static_cast<double>(random() % 100)); },
      [&] { segmenter.setParameters({}); },
      [&] { segmenter.play(); },
      [&] { segmenter.seek(static_cast<std::int64_t>(random() % 10)); },
      [&] { segmenter.setMode(RunMode::Live); },
      [&] { acceptFront(session); },
      [&] {
        session.filtering.setChain({parseFilterStep(random() % 2 == 0 ? "gaussian:sigma=1" : "median")});
        session.filtering.look(2, grid.region());
        session.filtering.feedSolver();
      },
      [&] { session.filtering.stopFeeding(); },
      [&] { saveMask(session, folder / "mask.nii.gz"); },
      [&] { exportLabels(session, folder / "labels.seg.nrrd"); },
      [&] { importLabels(session, folder / "labels.seg.nrrd"); },
      [&] { keeper.saveAs(folder / "work.isofront"); },
      [&] { keeper.open({folder / "work.isofront"}); },
      [&] { openLayer(session, folder / "balls.nii.gz"); },
      [&] { openImage(session, {folder / "balls.nii.gz"}); }};
  saveMask(session, folder / "mask.nii.gz");
  exportLabels(session, folder / "labels.seg.nrrd");
  keeper.saveAs(folder / "work.isofront");
  settle();

  const int rounds = std::getenv("ISOFRONT_THOROUGH") ? 3000 : 300;
  for (int round = 0; round < rounds; ++round) {
    actions[random() % actions.size()]();
    std::this_thread::sleep_for(std::chrono::microseconds(1 << random() % 14));
    if (random() % 2 == 0) session.jobs.cancel();
    if (random() % 4 == 0) segmenter.halt();
    loop.runUntil([&, left = random() % 4]() mutable {
      return left-- == 0 || (!session.jobs.busy() && !segmenter.busy());
    });
  }
  segmenter.setMode(RunMode::Live);
  settle();
  session.filtering.stopFeeding();
  setThresholds(50, 150);
  segmenter.setSetup({{{kDim}}});
  settle();
  CHECK(frontVoxels() == solvedAfresh());
  CHECK(readImage(folder / "mask.nii.gz").image.geometry().size == grid.size);
  CHECK(readImage(folder / "labels.seg.nrrd").image.geometry().size == grid.size);
  CHECK(readProject(folder / "work.isofront").work.labels.geometry().size == grid.size);
  CHECK_FALSE(hasStrays());
}

}  // namespace isofront::test
