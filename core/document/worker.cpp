#include "core/document/worker.h"

#include <algorithm>

namespace isofront {

Worker::Worker() : thread_([this] { work(); }) {}

Worker::~Worker() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void Worker::post(std::move_only_function<void()> task) {
  replace({}, [once = std::move(task)] mutable {
    once();
    return Again();
  });
}

void Worker::replace(const std::string& lane, std::move_only_function<Again()> task) {
  {
    const std::lock_guard lock(mutex_);
    if (!lane.empty()) waiting_.remove_if([&](const Entry& entry) { return entry.lane == lane; });
    waiting_.push_back({lane, std::move(task), Clock::now()});
  }
  wake_.notify_one();
}

bool Worker::awaited() {
  const std::lock_guard lock(mutex_);
  return stopping_ || !waiting_.empty();
}

void Worker::work() {
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    const auto next = std::ranges::min_element(waiting_, {}, &Entry::due);
    if (next == waiting_.end()) {
      wake_.wait(lock);
    } else if (const Clock::time_point due = next->due; due > Clock::now()) {
      wake_.wait_until(lock, due);
    } else {
      Entry entry = std::move(*next);
      waiting_.erase(next);
      lock.unlock();
      const Again again = entry.task();
      if (!again) entry.task = nullptr;  // Frees what it holds without blocking other threads.
      lock.lock();
      if (again && !std::ranges::contains(waiting_, entry.lane, &Entry::lane)) {
        entry.due = Clock::now() + *again;
        waiting_.push_back(std::move(entry));
      }
    }
  }
}

std::string describeFailure(const std::exception& failure) {
  if (dynamic_cast<const std::bad_alloc*>(&failure)) {
    return "There is not enough memory. Close other programs or crop the image.";
  }
  return failure.what();
}

}  // namespace isofront
