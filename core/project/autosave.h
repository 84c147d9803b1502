#pragma once

#include <chrono>

#include "core/io/files/file_lock.h"
#include "core/project/keeper.h"

namespace isofront {

/// An autosave that this process holds. No other process offers or touches it meanwhile.
class AutosaveFile {
 public:
  /// Check held().
  explicit AutosaveFile(std::filesystem::path path);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] bool held() const { return lock_.held(); }
  void remove() const;

 private:
  std::filesystem::path path_;
  FileLock lock_;
};

/// Work that a process left behind when it was killed.
struct Recovery {
  std::shared_ptr<AutosaveFile> file;
  std::string image;  ///< The name of its image; empty if the file is damaged.
  std::chrono::system_clock::time_point savedAt;
};

/// Keeps a copy of a session's unsaved work, on a thread of its own so that no job holds it up. The copy goes
/// once there is no such work, and otherwise outlives this object.
class Autosave {
 public:
  static constexpr std::chrono::milliseconds kInterval{5000};
  /// isofront/recovery under $XDG_STATE_HOME or ~/.local/state.
  static std::filesystem::path usualFolder();

  Autosave(Session& session, Keeper& keeper, std::filesystem::path folder,
           std::chrono::milliseconds interval = kInterval);
  /// Waits for what was asked.
  ~Autosave();
  Autosave(const Autosave&) = delete;
  Autosave& operator=(const Autosave&) = delete;

  /// Hands over what no running process holds, the latest first. It stays on the disk unless it is discarded.
  void findRecoveries(std::function<void(const std::vector<Recovery>&)> found);
  /// For once the session has opened a recovery: its file becomes this session's copy.
  void adopt(const Recovery& recovery);
  void discard(const Recovery& recovery);
  /// For when the user gives up the work: removes the copy, and makes no further one.
  void stop();

  Signal<> written;

 private:
  [[nodiscard]] bool worthKeeping() const;
  void tick();
  void write(const Snapshot& snapshot);
  void replaceFile(std::shared_ptr<AutosaveFile> file);

  Session& session_;
  Keeper& keeper_;
  std::filesystem::path folder_;
  std::chrono::milliseconds interval_;
  std::optional<Snapshot> copied_;
  bool writing_ = false;
  bool failing_ = false;
  bool stopped_ = false;
  Connection following_;
  std::shared_ptr<AutosaveFile> file_;  ///< For the worker only.
  Worker worker_;
};

}  // namespace isofront
