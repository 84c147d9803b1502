#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <string>

#include "core/base/progress.h"
#include "core/document/signal.h"
#include "core/document/worker.h"

namespace isofront {

/// Work that the user waits for, such as reading and writing files. Jobs run in order on a thread of their
/// own, show progress and can be cancelled.
class Jobs {
 public:
  /// Takes a job's result into the session, on the session's thread. May be empty.
  using Finish = std::function<void()>;
  /// Runs on the jobs' thread and must not touch the session. If it throws, nothing is changed.
  using Work = std::function<Finish(const Progress&)>;

  explicit Jobs(Dispatch dispatch) : dispatch_(std::move(dispatch)) {}
  ~Jobs() { cancel(); }
  Jobs(const Jobs&) = delete;
  Jobs& operator=(const Jobs&) = delete;

  /// `title` says what is going on, such as "Opening scan.nii".
  void start(std::string title, Work work);
  /// Stops every job at its next report of progress.
  void cancel();

  [[nodiscard]] bool busy() const { return !running_.empty(); }
  /// Of the oldest unfinished job.
  [[nodiscard]] std::string title() const { return busy() ? running_.front()->title : std::string(); }
  [[nodiscard]] double fraction() const { return busy() ? running_.front()->fraction.load() : 0; }

  Signal<> changed;
  Signal<std::string> failed;

 private:
  struct Job {
    std::string title;
    std::atomic<double> fraction = 0;
    std::atomic<bool> cancelled = false;
  };
  Finish run(Job& job, const Work& work);

  Dispatch dispatch_;
  std::deque<std::shared_ptr<Job>> running_;
  Worker worker_;
};

}  // namespace isofront
