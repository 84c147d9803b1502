#pragma once

#include "core/document/session.h"
#include "core/shapes/centreline/centreline.h"

namespace isofront {

class Subject;

/// The centrelines of the front or the current label, which show in the 3D view until they are cleared.
class Tracing {
 public:
  struct Traced {
    Centrelines centrelines;
    std::shared_ptr<const Subject> subject;
    std::string name;  ///< Of the subject.
  };

  explicit Tracing(Session& session);

  [[nodiscard]] const Parameters& parameters() const { return parameters_; }
  /// Traces the same voxels again, if there is a result.
  void setParameters(const Parameters& parameters);

  /// Starts a job, once the front is at rest.
  void trace();
  /// Null where there is none.
  [[nodiscard]] const std::shared_ptr<const Traced>& traced() const { return traced_; }
  void clear() { show(nullptr); }
  /// Starts a job that writes a .vtp or .csv file.
  void save(const std::filesystem::path& target);

  Signal<> changed;

 private:
  void start(const std::shared_ptr<const Subject>& subject);
  void show(std::shared_ptr<const Traced> traced);

  Session& session_;
  Parameters parameters_;
  std::shared_ptr<const Traced> traced_;
  /// Numbers the requests. A job that is no longer the latest does nothing.
  std::shared_ptr<std::atomic<std::int64_t>> latest_ = std::make_shared<std::atomic<std::int64_t>>();
  Connection following_;
};

}  // namespace isofront
