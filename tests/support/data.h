#pragma once

#include <filesystem>

namespace isofront::test {

/// The public test data: $ISOFRONT_DATA, or ../shared/data beside the source.
std::filesystem::path dataFolder();

/// A file of Debian's mricron-data, such as "ch2.nii.gz"; a copy in the data folder comes first.
std::filesystem::path demoFile(const std::filesystem::path& name);

/// A new, empty folder, removed with all that it holds.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace isofront::test
