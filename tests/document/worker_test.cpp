#include <future>

#include "core/document/compute_worker.h"
#include "core/document/jobs.h"
#include "tests/document/event_loop.h"
#include "tests/support/data.h"

namespace isofront::test {

TEST_CASE("A worker drops the stale tasks of a lane, and no others") {
  std::promise<void> gate;
  std::promise<void> finished;
  std::vector<int> ran;
  Worker worker;
  worker.post([&] { gate.get_future().wait(); });
  for (int number = 1; number <= 3; ++number) {
    worker.replace("lane", [&ran, number] {
      ran.push_back(number);
      return Worker::Again();
    });
    worker.post([&ran, number] { ran.push_back(-number); });
  }
  worker.post([&] { finished.set_value(); });
  gate.set_value();
  finished.get_future().wait();
  CHECK(ran == std::vector{-1, -2, 3, -3});
}

TEST_CASE("A task that never ends shares the worker, until another takes its lane") {
  std::promise<void> turning;
  std::promise<int> replaced;
  std::promise<int> later;
  int turns = 0;
  Worker worker;
  worker.replace("lane", [&] {
    if (++turns == 3) turning.set_value();
    return Worker::Again(0);
  });
  turning.get_future().wait();
  worker.replace("lane", [&] {
    replaced.set_value(turns);
    return Worker::Again();
  });
  const int atReplacement = replaced.get_future().get();
  worker.post([&] { later.set_value(turns); });
  CHECK(later.get_future().get() == atReplacement);
}

TEST_CASE("Idle work gives way before it builds a program, and is then done") {
  EventLoop loop;
  const ScratchFolder emptyCache;
  std::vector<std::string> heard;
  const auto tell = [&](const char* word) { loop.dispatch()([&, word] { heard.emplace_back(word); }); };
  ComputeWorker compute(loop.dispatch(), {.cacheFolder = emptyCache.path()});
  const Connection watching =
      compute.buildingChanged.connect([&] { heard.emplace_back(compute.building() ? "building" : "built"); });
  compute.whenIdle([&, turns = 0](Device& device) mutable {
    if (++turns == 1) compute.worker().post([&] { tell("asked for"); });
    std::ignore = device.kernel({{"shapes/sections.cl"}}, "gatherDistances");
    tell("done");
  });
  loop.runUntil([&] { return !heard.empty() && heard.back() == "done"; });
  CHECK(heard == std::vector<std::string>{"asked for", "building", "built", "done"});
}

TEST_CASE("A job that fails or is cancelled changes nothing, and the next one runs") {
  EventLoop loop;
  Jobs jobs(loop.dispatch());
  std::vector<std::string> heard;
  const Connection failures =
      jobs.failed.connect([&](const std::string& message) { heard.push_back(message); });
  jobs.start("Endless", [](const Progress& progress) -> Jobs::Finish {
    while (true) progress.report(0.5);
  });
  loop.runUntil([&] { return jobs.fraction() == 0.5; });
  CHECK(jobs.title() == "Endless");
  jobs.cancel();
  jobs.start("Failing", [](const Progress&) -> Jobs::Finish { throw std::bad_alloc(); });
  jobs.start("Fine", [&](const Progress&) { return [&] { heard.emplace_back("done"); }; });
  loop.runUntil([&] { return !jobs.busy(); });
  REQUIRE(heard.size() == 2);
  CHECK_THAT(heard[0], mentions("not enough memory"));
  CHECK(heard[1] == "done");
}

}  // namespace isofront::test
