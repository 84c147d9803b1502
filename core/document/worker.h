#pragma once

#include <chrono>
#include <condition_variable>
#include <exception>
#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

namespace isofront {

/// Queues a call for the session's thread, from any thread. Calls run in order, and none runs once the
/// session has been destroyed.
using Dispatch = std::function<void(std::function<void()>)>;

/// A thread that takes turns among tasks. Tasks must not throw.
class Worker {
 public:
  /// How soon a task wants another turn; nothing once it is done.
  using Again = std::optional<std::chrono::milliseconds>;

  Worker();
  /// Waits for the present turn and drops the rest.
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  /// Runs `task` once, after those that are already due.
  void post(std::move_only_function<void()> task);
  /// Makes `task` the only one of its lane. An earlier one gets no further turn.
  void replace(const std::string& lane, std::move_only_function<Again()> task);
  /// For a task: whether another waits, or the worker is to end.
  [[nodiscard]] bool awaited();

 private:
  using Clock = std::chrono::steady_clock;
  struct Entry {
    std::string lane;  ///< Empty for a task that nothing replaces.
    std::move_only_function<Again()> task;
    Clock::time_point due;
  };
  void work();

  std::mutex mutex_;
  std::condition_variable wake_;
  std::list<Entry> waiting_;
  bool stopping_ = false;
  std::thread thread_;
};

/// What to tell the user about an exception.
std::string describeFailure(const std::exception& failure);

}  // namespace isofront
