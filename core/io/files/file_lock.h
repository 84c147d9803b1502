#pragma once

#include <filesystem>

namespace isofront {

/// A lock on a file that one process holds at a time. It ends with the object, or with the process, however
/// that ends.
class FileLock {
 public:
  enum class Wait { No, Yes };

  /// Makes the file if need be. Throws Error if that fails, or if its file system has no locks.
  FileLock(const std::filesystem::path& path, Wait wait);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

  /// False if another held it, and the constructor was not to wait.
  [[nodiscard]] bool held() const { return held_; }

 private:
  int descriptor_;
  bool held_ = false;
};

}  // namespace isofront
