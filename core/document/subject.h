#pragma once

#include "core/document/session.h"
#include "core/image/front_voxels.h"

namespace isofront {

/// The front, or without one the current label, as a job may take it along.
class Subject {
 public:
  explicit Subject(const Session& session)
      : front_(session.segmenter.seeded() ? session.segmenter.front() : nullptr),
        label_(session.document.currentLabel()) {}

  /// Null where the subject is the label.
  [[nodiscard]] const Front* front() const { return front_.get(); }
  [[nodiscard]] SparseMask voxels() const { return front_ ? voxelsOf(front_->snapshot) : label_.voxels; }
  /// To follow "of" in a sentence.
  [[nodiscard]] std::string name() const { return front_ ? "the front" : "'" + label_.style.name + "'"; }

 private:
  std::shared_ptr<const Front> front_;
  Label label_;
};

}  // namespace isofront
