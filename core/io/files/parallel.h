#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

#include "core/base/progress.h"

namespace isofront {

/// How many threads forEachInParallel() uses for `count` items. One, if the caller is among several workers.
int workerCount(std::int64_t count);

/// Calls `work(item, worker, pulse)` for each item, in rising order on each of workerCount() threads. The
/// caller is worker 0, and alone reports to `progress`. Reporting to `pulse` throws once the job should stop.
/// The first exception stops all workers and is thrown here.
void forEachInParallel(std::int64_t count, const Progress& progress,
                       const std::function<void(std::int64_t item, int worker, const Progress& pulse)>& work);

/// Calls `work(begin, end)` for ranges of `length` items that cover `count`, in parallel.
inline void forEachRangeInParallel(std::int64_t count, std::int64_t length,
                                   const std::function<void(std::int64_t begin, std::int64_t end)>& work) {
  forEachInParallel((count + length - 1) / length, {}, [&](std::int64_t range, int, const Progress&) {
    work(range * length, std::min((range + 1) * length, count));
  });
}

}  // namespace isofront
