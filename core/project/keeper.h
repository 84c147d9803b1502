#pragma once

#include "core/project/snapshot.h"

namespace isofront {

struct ProjectRequest {
  std::filesystem::path path;
  std::filesystem::path image;  ///< Where the user says that the image is now; else empty.
  bool recovered = false;       ///< The file is an autosave, so its work counts as unsaved.
  /// Called with the reason where the image cannot be found. Without it, that is a failure.
  std::function<void(const std::string&)> locate;
  std::function<void()> opened;
};

/// A session's project file. Opening and saving are jobs: a failure becomes a notice and changes nothing.
class Keeper {
 public:
  explicit Keeper(Session& session);

  /// Empty until the work has been saved as a project, or opened from one.
  [[nodiscard]] const std::filesystem::path& path() const { return file_.path; }
  [[nodiscard]] const ProjectFile& file() const { return file_; }
  /// With a project file, whether it lacks anything. Without, as Session::hasUnsavedWork().
  [[nodiscard]] bool hasUnsavedWork() const;

  /// Replaces the session's work without asking.
  void open(const ProjectRequest& request);
  /// To path(). It refuses if something else has written that file since.
  void save(std::function<void()> saved = {}) { write(file_.path, true, std::move(saved)); }
  void saveAs(const std::filesystem::path& target, std::function<void()> saved = {}) {
    write(target, false, std::move(saved));
  }

  Signal<> changed;  ///< The file, or what it holds.

 private:
  using FileTime = std::filesystem::file_time_type;
  void write(const std::filesystem::path& target, bool guarded, std::function<void()> saved);

  Session& session_;
  ProjectFile file_;
  std::optional<Snapshot> saved_;
  std::int64_t images_ = 0;  ///< Counts the images that were opened.
  /// The same time as in `file_`, for the jobs' thread, which may be a save ahead.
  std::shared_ptr<FileTime> writtenAt_;
  Connection forgetting_;
};

}  // namespace isofront
