#pragma once

#include "core/document/session.h"
#include "core/project/project.h"

namespace isofront {

/// A session at one moment. It is cheap to take, and may go to another thread.
struct Snapshot {
  Project project;
  /// A front that a run from the seeds would not give again, or null.
  std::shared_ptr<const Front> steeredFront;

  explicit Snapshot(const Session& session);

  /// Whether going back to the other would lose nothing but a point of view.
  [[nodiscard]] bool sameWork(const Snapshot& other) const;
  /// Writes the project, with the steered front as one more label.
  void write(const std::filesystem::path& target) const;
};

/// Whether the front was changed, paused or wound back on its way.
bool hasSteeredFront(const Segmenter& segmenter);

}  // namespace isofront
