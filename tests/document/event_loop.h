#pragma once

#include <deque>

#include "core/document/worker.h"
#include "tests/support/catch.h"

namespace isofront::test {

/// Stands in for the window's event loop.
class EventLoop {
 public:
  [[nodiscard]] Dispatch dispatch() {
    return [this](std::function<void()> call) {
      const std::lock_guard lock(mutex_);
      calls_.push_back(std::move(call));
      arrived_.notify_one();
    };
  }

  void runUntil(const std::function<bool()>& done) {
    while (!done()) {
      std::unique_lock lock(mutex_);
      const bool arrived = arrived_.wait_for(lock, std::chrono::minutes(2), [&] { return !calls_.empty(); });
      if (!arrived) FAIL("Nothing more happens.");
      const auto call = std::move(calls_.front());
      calls_.pop_front();
      lock.unlock();
      call();
    }
  }

 private:
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::deque<std::function<void()>> calls_;
};

}  // namespace isofront::test
