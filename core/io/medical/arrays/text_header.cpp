#include "core/io/medical/arrays/text_header.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.h"

namespace isofront::medical {
namespace {

constexpr std::int64_t kMostDataFiles = 1 << 16;

/// The names that a pattern such as "slice%03d.raw 1 40 1" stands for; none if the value is no such pattern.
std::vector<std::string> expandPattern(std::string_view value) {
  const std::size_t percent = value.find('%');
  const std::size_t letter = value.find_first_not_of("0123456789", percent + 1);
  if (percent == std::string_view::npos || letter == std::string_view::npos || value[letter] != 'd')
    return {};
  const std::vector<std::string> words = wordsOf(value.substr(letter));
  if (words.size() < 3) return {};
  const std::string_view digits = value.substr(percent + 1, letter - percent - 1);
  const std::int64_t width = digits.empty() ? 0 : wholeNumber(digits, "data file");
  const std::int64_t first = wholeNumber(words[1], "data file");
  const std::int64_t step = words.size() > 3 ? wholeNumber(words[3], "data file") : 1;
  const std::int64_t count = step == 0 ? 0 : (wholeNumber(words[2], "data file") - first) / step + 1;
  if (count < 1 || count > kMostDataFiles || width > 32)
    failDamaged("the numbering of its data files is impossible");
  std::vector<std::string> names(count);
  for (std::int64_t n = 0; n < count; ++n) {
    names[n] = fmt::format(fmt::runtime(digits.starts_with('0') ? "{0}{1:0{2}}{3}" : "{0}{1:{2}}{3}"),
                           value.substr(0, percent), first + n * step, width, words[0].substr(1));
  }
  return names;
}

std::filesystem::path besideHeader(const std::filesystem::path& header, std::string name) {
  std::ranges::replace(name, '\\', '/');
  const auto folder = std::filesystem::absolute(header).parent_path().lexically_normal();
  auto relative = (folder / name).lexically_normal().lexically_relative(folder);
  // A path from the machine that wrote the header means the file that was moved along with it.
  const bool outside = relative.empty() || *relative.begin() == ".." || name.find(":/") == 1;
  if (outside) relative = std::filesystem::path(name).filename();
  auto path = header.parent_path() / relative;
  if (std::filesystem::is_regular_file(path)) return path;
  throw Unreadable(fmt::format("its data file '{:.200}' is {}. Put it beside the header", name,
                               outside ? "outside the header's folder" : "missing"));
}

}  // namespace

HeaderLines::HeaderLines(const std::filesystem::path& path) : file_(path), text_(file_.text(0, 4096)) {
  // The first line decides, as the voxels that follow a header may begin with either byte.
  const std::size_t end = text_.find_first_of("\r\n");
  const std::size_t after = text_.find_first_not_of('\r', end);
  if (after != std::string::npos && text_[after] != '\n') lineEnd_ = '\r';
}

std::optional<std::string> HeaderLines::next() {
  std::size_t end = 0;
  while ((end = text_.find(lineEnd_, position_)) == std::string::npos && std::ssize(text_) < file_.size()) {
    if (text_.size() >= kLongestHeader) failDamaged("its header does not end within the limit of 16 MiB");
    text_ += file_.text(std::ssize(text_), std::max<std::int64_t>(4096, std::ssize(text_)));
  }
  if (position_ == 0 && text_.starts_with("\xef\xbb\xbf")) position_ = 3;
  if (position_ >= text_.size()) return {};
  std::string line = text_.substr(position_, end - position_);
  position_ = end == std::string::npos ? text_.size() : end + 1;
  if (line.contains('\0')) failDamaged("its header is not plain text in ASCII or UTF-8");
  while (line.ends_with('\r')) line.pop_back();
  return line;
}

std::vector<std::string> HeaderLines::rest() {
  std::vector<std::string> lines;
  while (const auto line = next()) {
    if (!trim(*line).empty()) lines.emplace_back(trim(*line));
  }
  return lines;
}

std::int64_t wholeNumber(std::string_view word, std::string_view field) {
  const auto value = wholeNumberIn(word);
  if (!value || *value > 1LL << 50 || *value < -(1LL << 50)) {
    throw Unreadable(fmt::format("'{}' in its header needs a whole number, not '{:.40}'", field, word));
  }
  return *value;
}

Paths dataFiles(const std::filesystem::path& header, std::string_view value, HeaderLines& lines) {
  value = trim(value);
  std::vector<std::string> names =
      value == "LIST" || value.starts_with("LIST ") ? lines.rest() : expandPattern(value);
  if (names.empty()) names.emplace_back(value);
  Paths files;
  for (const std::string& name : names) files.push_back(besideHeader(header, name));
  return files;
}

}  // namespace isofront::medical
