#include "core/io/medical/dicom/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/base/text.h"
#include "core/io/files/file_names.h"
#include "core/io/files/parallel.h"
#include "core/io/medical/arrays/byte_stream.h"

namespace isofront::medical {
namespace {

constexpr std::size_t kMostFolderEntries = 200'000;
constexpr const char* kCutShort = "it is truncated or damaged";

void parseRecords(std::string_view reply, DicomFile& file) {
  std::vector<decoder::Record> records(1);
  for (std::size_t end = 0; (end = reply.find('\n')) != std::string_view::npos;
       reply.remove_prefix(end + 1)) {
    if (end == 0) {
      records.emplace_back();
      continue;
    }
    std::uint32_t tag = 0;
    const char* space = std::from_chars(reply.data(), reply.data() + end, tag).ptr;
    records.back().emplace(tag, std::string(space + 1, reply.data() + end));
  }
  file.values = std::move(records.at(0));
  file.frames.assign(records.begin() + 1, records.end() - 1);
}

/// Nothing for a file that is no DICOM.
std::optional<DicomFile> readHeader(const std::filesystem::path& path, HelperProcess& helper,
                                    const Progress& pulse) {
  DicomFile file;
  file.path = path;
  const bool namedSo = suffixOf(path) == ".dcm";
  std::int64_t size = 0;
  bool marked = false;
  try {
    const InputFile input(path);
    const std::string start = input.text(0, 132);
    size = input.size();
    marked = start.size() == 132 && start.ends_with("DICM");
    if (!looksLikeDicom(start)) throw Unreadable(kCutShort);
  } catch (const Unreadable& cause) {
    file.damage = cause.what();
    return namedSo ? std::optional(file) : std::nullopt;
  }
  for (const char request : {decoder::kHeaderRequest, decoder::kIdentityRequest}) {
    try {
      parseRecords(helper.ask(request + path.string(), size, pulse), file);
      break;
    } catch (const HelperFailure&) {
      file.damage = kCutShort;
    }
  }
  if (!marked && !namedSo && !file.has(Tag::kSeriesUid) && !file.has(Tag::kHasPixels)) return {};
  if (file.has(Tag::kImageExpected) && !file.has(Tag::kHasPixels)) file.damage = kCutShort;
  return file;
}

}  // namespace

bool looksLikeDicom(std::string_view start) {
  using namespace std::string_view_literals;
  // Old files lack the preamble, and begin with an element of group 2 or 8.
  const bool bare =
      start.starts_with("\2\0"sv) || start.starts_with("\x08\0"sv) || start.starts_with("\0\x08"sv);
  return start.size() >= 132 && (bare || start.substr(128, 4) == "DICM");
}

const std::string& DicomAttributes::text(Tag tag) const {
  static const std::string kAbsent;
  const auto found = values.find(tag);
  return found == values.end() ? kAbsent : found->second;
}

std::vector<double> DicomAttributes::numbers(Tag tag) const {
  std::vector<double> parsed;
  for (std::string& word : split(text(tag), '\\')) {
    if (trim(word).empty()) break;
    std::ranges::replace(word, ',', '.');  // Some exporters write in their locale.
    try {
      parsed.push_back(parseNumber(word, {}));
    } catch (const UsageError&) {
      return {};
    }
  }
  return parsed;
}

double DicomAttributes::number(Tag tag, double otherwise) const {
  const std::vector<double> parsed = numbers(tag);
  return parsed.empty() ? otherwise : parsed.front();
}

int DicomAttributes::whole(Tag tag, int otherwise) const {
  return static_cast<int>(std::clamp<double>(number(tag, otherwise), INT32_MIN, INT32_MAX));
}

bool DicomFile::isImage() const {
  if (text(Tag::kModality) == "SEG") return false;
  return has(Tag::kHasPixels) || has(Tag::kImageExpected) || values.empty();
}

Decoders::Decoders() {
  for (int n = workerCount(INT32_MAX); n > 0; --n) helpers_.emplace_back(decoder::kProgram);
}

Paths filesIn(const std::filesystem::path& folder, bool recursive, const Progress& progress) {
  namespace fs = std::filesystem;
  Paths files;
  std::size_t seen = 0;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied), end;
       entry != end; ++entry) {
    if (++seen % 1024 == 0) progress.report(0);
    if (seen > kMostFolderEntries) {
      throw Unreadable(fmt::format(
          "its folder holds more than the limit of {} files. Move the series to a folder of its own",
          kMostFolderEntries));
    }
    const bool hidden = entry->path().filename().string().starts_with('.');
    if (hidden || !recursive) entry.disable_recursion_pending();
    std::error_code ignored;
    if (!hidden && entry->is_regular_file(ignored)) files.push_back(entry->path());
  }
  std::ranges::sort(files);
  return files;
}

std::vector<DicomFile> readHeaders(const Paths& paths, Decoders& decoders, const Progress& progress) {
  std::vector<std::optional<DicomFile>> headers(paths.size());
  forEachInParallel(std::ssize(paths), progress, [&](std::int64_t n, int worker, const Progress& pulse) {
    headers[n] = readHeader(paths[n], decoders[worker], pulse);
  });
  std::vector<DicomFile> files;
  for (auto& header : headers) {
    if (header) files.push_back(std::move(*header));
  }
  return files;
}

}  // namespace isofront::medical
