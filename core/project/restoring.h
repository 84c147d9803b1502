#pragma once

#include "core/document/session.h"
#include "core/project/project.h"

namespace isofront {

/// The project's image is not where it was, cannot be read, or lies on another grid.
class ImageNotFound : public Error {
 public:
  using Error::Error;
};

/// A project with its images read and prepared.
struct LoadedProject {
  Project project;
  std::shared_ptr<const Scan> scan;
  std::vector<std::shared_ptr<const Scan>> layers;  ///< One for each stored layer; null where it has none.
  std::shared_ptr<const Scan> driven;
  std::shared_ptr<const Scan> map;
  Filtering::Result fed;
  Warnings warnings;  ///< What has changed or is missing.
};

/// For a job. `image`, unless empty, is where the user says that the project's image is now. A layer or a map
/// that is missing is left out, with a warning. Throws ImageNotFound, and as readProject() does.
LoadedProject loadProject(const std::filesystem::path& path, const std::filesystem::path& image,
                          ComputeWorker& compute, const Progress& progress);

/// Replaces all that the session holds.
void restoreProject(Session& session, const LoadedProject& loaded);

}  // namespace isofront
