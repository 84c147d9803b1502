#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

namespace isofront {

std::int64_t textChecksum(const std::string& text);
std::int64_t fileChecksum(const std::filesystem::path& file);

/// Changes when the file, or any file in the folder, is added, removed or written. It also depends on `name`,
/// which is the path that it has or once had.
std::int64_t stampOf(const std::filesystem::path& input, const std::filesystem::path& name);

/// Whether two files or folders hold the same bytes.
bool sameContents(const std::filesystem::path& one, const std::filesystem::path& other);

/// The stamps of files and folders, by their absolute paths.
class InputStamps {
 public:
  /// Takes the stamp now, unless it is among those before or in one of them.
  void add(const std::filesystem::path& input);
  [[nodiscard]] const std::map<std::string, std::int64_t>& all() const { return stamps_; }

 private:
  std::map<std::string, std::int64_t> stamps_;
};

}  // namespace isofront
