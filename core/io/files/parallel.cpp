#include "core/io/files/parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <thread>
#include <utility>
#include <vector>

namespace isofront {
namespace {

thread_local bool amongWorkers = false;

}  // namespace

int workerCount(std::int64_t count) {
  if (amongWorkers) return 1;
  constexpr int kMostWorkers = 16;  // More only queue for the disk and for memory.
  cpu_set_t allowed;
  const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : kMostWorkers;
  return static_cast<int>(std::clamp<std::int64_t>(count, 1, std::min(cores, kMostWorkers)));
}

void forEachInParallel(std::int64_t count, const Progress& progress,
                       const std::function<void(std::int64_t, int, const Progress&)>& work) {
  std::atomic<std::int64_t> next = 0;
  std::atomic<std::int64_t> done = 0;
  std::atomic<bool> stopped = false;
  std::exception_ptr failure;
  const int workers = workerCount(count);
  const auto run = [&](int worker) {
    const bool was = std::exchange(amongWorkers, amongWorkers || workers > 1);
    const Progress pulse([&](double /*part*/) {
      if (worker == 0) progress.report(static_cast<double>(done) / static_cast<double>(count));
      return !stopped;
    });
    try {
      for (std::int64_t item = next++; item < count; item = next++, ++done) {
        pulse.report(0);
        work(item, worker, pulse);
      }
    } catch (...) {
      if (!stopped.exchange(true)) failure = std::current_exception();
    }
    amongWorkers = was;
  };
  {
    std::vector<std::jthread> threads;
    for (int worker = 1; worker < workers; ++worker) threads.emplace_back(run, worker);
    run(0);
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace isofront
