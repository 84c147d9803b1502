#pragma once

// What the text headers of NRRD and MetaImage have in common.

#include <optional>

#include "core/io/files/safe_write.h"
#include "core/io/medical/arrays/stored_array.h"

namespace isofront::medical {

constexpr std::size_t kLongestHeader = 16 << 20;

/// The lines at the start of a file, without their line ends (LF, CR LF or CR) or a byte order mark.
class HeaderLines {
 public:
  explicit HeaderLines(const std::filesystem::path& path);

  /// Nothing at the end of the file.
  std::optional<std::string> next();
  /// The remaining lines that are not blank, trimmed.
  std::vector<std::string> rest();
  /// Where the next line, or the data, begins.
  [[nodiscard]] std::int64_t offset() const { return static_cast<std::int64_t>(position_); }

 private:
  InputFile file_;
  std::string text_;
  std::size_t position_ = 0;
  char lineEnd_ = '\n';
};

/// A whole number of a header's field.
std::int64_t wholeNumber(std::string_view word, std::string_view field);

/// The data files that a header names: one name, "LIST" before the remaining lines, or a pattern with %d and
/// its first number, last number and step. Each must exist in or below the header's folder.
Paths dataFiles(const std::filesystem::path& header, std::string_view value, HeaderLines& lines);

}  // namespace isofront::medical
