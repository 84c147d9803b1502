#pragma once

#include <memory>
#include <vector>

#include "core/levelset/solver.h"

namespace isofront {

/// What a run has been through, for the timeline. Its memory is bounded: a long run keeps fewer moments.
class Course {
 public:
  struct Moment {
    SolverStatus status;
    std::shared_ptr<const FrontSnapshot> picture;  ///< Null for most.
  };

  /// By step.
  [[nodiscard]] const std::vector<Moment>& moments() const { return moments_; }
  [[nodiscard]] std::int64_t lastStep() const { return moments_.empty() ? 0 : moments_.back().status.steps; }
  /// Null where no moment has a picture.
  [[nodiscard]] const Moment* pictureNearest(std::int64_t step) const;
  /// Whether no picture is close to that step.
  [[nodiscard]] bool lacksPicture(std::int64_t step) const;

  /// Keeps the picture, if one is given, only where it is lacking.
  void note(const SolverStatus& status, const FrontSnapshot* picture = nullptr);
  /// Forgets that step and all after it.
  void cutFrom(std::int64_t step);

 private:
  [[nodiscard]] std::size_t pictureBytes() const;
  void thinOut();

  std::vector<Moment> moments_;
};

}  // namespace isofront
