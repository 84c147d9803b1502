#include "core/cohort/input_stamps.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/io/files/compression.h"
#include "core/io/files/text_file.h"

namespace isofront {
namespace {

namespace fs = std::filesystem;

/// A checksum of what `describe` says of each file. It also gets what the file's path adds to the input's.
template <class Describe>
std::int64_t checksumOfFiles(const fs::path& input, Describe describe) {
  std::error_code absent;
  if (!fs::is_directory(input, absent)) return textChecksum(describe(input, ""));
  std::int64_t checksum = 0;
  for (const fs::path& file :
       fs::recursive_directory_iterator(input, fs::directory_options::skip_permission_denied, absent)) {
    if (!fs::is_directory(file, absent))
      checksum ^= textChecksum(describe(file, file.string().substr(input.string().size())));
  }
  return checksum;
}

}  // namespace

std::int64_t textChecksum(const std::string& text) {
  return checksumOf(std::as_bytes(std::span(text)));
}

std::int64_t fileChecksum(const fs::path& file) {
  return textChecksum(readWholeFile(file, INT32_MAX));
}

std::int64_t stampOf(const fs::path& input, const fs::path& name) {
  return checksumOfFiles(input, [&](const fs::path& file, const std::string& rest) {
    std::error_code absent;
    return fmt::format("{}{} {} {}", name.string(), rest, fs::file_size(file, absent),
                       fs::last_write_time(file, absent).time_since_epoch().count());
  });
}

bool sameContents(const fs::path& one, const fs::path& other) {
  const auto describe = [](const fs::path& file, const std::string& rest) {
    return fmt::format("{} {}", rest, fileChecksum(file));
  };
  try {
    std::error_code absent;
    return fs::equivalent(one, other, absent) ||
           checksumOfFiles(one, describe) == checksumOfFiles(other, describe);
  } catch (const Error&) {
    return false;
  }
}

void InputStamps::add(const fs::path& input) {
  const fs::path whole = fs::absolute(input);
  for (fs::path known = whole; known.has_relative_path(); known = known.parent_path()) {
    if (stamps_.contains(known)) return;
  }
  stamps_[whole] = stampOf(whole, whole);
}

}  // namespace isofront
