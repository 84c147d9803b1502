#pragma once

#include <functional>
#include <utility>

#include "core/base/error.h"

namespace isofront {

/// How a long job reports progress and learns that it should stop. The default does neither.
class Progress {
 public:
  /// Gets the finished fraction, 0 to 1, on the job's thread, and returns false to cancel.
  using Callback = std::function<bool(double)>;

  Progress() = default;
  explicit Progress(Callback callback) : callback_(std::move(callback)) {}

  /// Throws Cancelled if the job should stop.
  void report(double fraction) const {
    if (callback_ && !callback_(fraction)) throw Cancelled();
  }

  /// The progress of a stage that spans [from, to] of this job.
  [[nodiscard]] Progress stage(double from, double to) const {
    if (!callback_) return {};
    return Progress([whole = callback_, from, to](double part) { return whole(from + part * (to - from)); });
  }

 private:
  Callback callback_;
};

}  // namespace isofront
