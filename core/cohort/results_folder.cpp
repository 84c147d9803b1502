#include "core/cohort/results_folder.h"

#include <fmt/format.h>

#include <set>

#include "core/base/stopwatch.h"
#include "core/io/files/compression.h"
#include "core/io/files/file_lock.h"
#include "core/io/files/text_file.h"
#include "core/measure/measure_table.h"
#include "core/recipe/json_parts.h"

namespace isofront {
namespace {

namespace fs = std::filesystem;

constexpr int kRecordVersion = 1;

std::int64_t textChecksum(const std::string& text) {
  return checksumOf(std::as_bytes(std::span(text)));
}

std::int64_t fileChecksum(const fs::path& path) {
  return textChecksum(readWholeFile(path, INT32_MAX));
}

/// Changes when any of the files, or any file in the folders, is added, removed or written.
std::int64_t stampOf(const std::vector<std::string>& inputs) {
  std::int64_t stamp = 0;
  std::error_code absent;
  const auto add = [&](const fs::path& file) {
    stamp ^= textChecksum(fmt::format("{} {} {}", file.string(), fs::file_size(file, absent),
                                      fs::last_write_time(file, absent).time_since_epoch().count()));
  };
  for (const std::string& input : inputs) {
    if (!fs::is_directory(input, absent)) add(input);
    for (const fs::path& file :
         fs::recursive_directory_iterator(input, fs::directory_options::skip_permission_denied, absent)) {
      if (!fs::is_directory(file, absent)) add(file);
    }
  }
  return stamp;
}

/// A folder stands for all that is in it.
std::vector<std::string> inputsOf(const Case& one, const Paths& files) {
  std::set<std::string> inputs{one.image.string()};
  for (const fs::path& file : files) {
    const std::string whole = fs::absolute(file).string();
    if (!whole.starts_with(one.image.string() + "/")) inputs.insert(whole);
  }
  return {inputs.begin(), inputs.end()};
}

/// Writes to `staged`, but names `shown` in an error.
void writeUnder(const fs::path& staged, const fs::path& shown,
                const std::function<void(const fs::path&)>& write) {
  try {
    write(staged);
  } catch (const Error& failure) {
    std::string message = failure.what();
    const std::size_t name = message.find(staged.string());
    if (name == std::string::npos) throw;
    throw Error(message.replace(name, staged.string().size(), shown.string()));
  }
}

std::vector<MeasureTable::Cell> summaryRow(const CaseResult& result) {
  using Cell = MeasureTable::Cell;
  const std::string image = result.image.string();
  if (!result.error.empty())
    return {image, Cell(), "failed", Cell(), Cell(), Cell(), Cell(), Cell(), result.error};
  return {image,         result.mask,    "done",
          result.voxels, result.volume,  result.volumeUnit,
          result.steps,  result.stopped, fmt::format("{}", fmt::join(result.warnings, " "))};
}

}  // namespace

struct ResultsFolder::Record {
  CaseResult result;
  std::int64_t owner = 0;  ///< A checksum of the image's path, which JSON may not hold as it is.
  std::int64_t task = 0;
  std::vector<std::string> inputs;
  std::int64_t stamp = 0;
  std::int64_t maskChecksum = -1;  ///< Of the file as it was written; −1 if there never was one.
  /// While a mask is being replaced, the file may be either the one above or this one.
  std::int64_t nextChecksum = -1;

  [[nodiscard]] bool isOf(const fs::path& image) const {
    std::error_code absent;
    return owner == textChecksum(image.string()) || fs::equivalent(image, result.image, absent);
  }
};

ResultsFolder::ResultsFolder(const Cohort& cohort) : cohort_(cohort), hidden_(cohort.folder / ".isofront") {
  std::error_code error;
  const bool fresh = fs::create_directories(hidden_, error);
  if (error)
    throw Error(fmt::format("Cannot make the folder '{}': {}.", cohort.folder.string(), error.message()));
  const fs::path summary = cohort.folder / kSummaryName;
  try {
    checkOutput(summary, {cohort.seeds});
    if (fresh && fs::exists(summary) && !cohort.overwrite)
      throw Error(fmt::format("'{}' is not from an earlier run. Choose another folder, or give --overwrite.",
                              summary.string()));
  } catch (const Error&) {
    if (fresh) fs::remove(hidden_, error);
    throw;
  }
}

fs::path ResultsFolder::recordPath(const std::string& mask) const {
  return hidden_ / (mask + ".json");
}

/// A record that cannot be read vouches for nothing.
std::optional<ResultsFolder::Record> ResultsFolder::readRecord(const fs::path& path) {
  try {
    const Json json = parseJson(readTextFile(path));
    const JsonField file(json);
    checkFormatHeader(file, "result", kRecordVersion);
    const auto count = [&](const char* key) { return file.at(key).whole(-1, std::int64_t{1} << 53); };
    Record record{{.image = file.at("image").text(),
                   .mask = path.stem().string(),
                   .error = file.at("error").text(),
                   .voxels = count("voxels"),
                   .volume = file.at("volume").number(),
                   .volumeUnit = file.at("volume_unit").text(),
                   .steps = count("steps"),
                   .stopped = file.at("stopped").text()},
                  count("owner"),
                  count("task"),
                  {},
                  count("stamp"),
                  count("mask_checksum"),
                  file.find("next_checksum") ? count("next_checksum") : -1};
    for (const JsonField& warning : file.itemsAt("warnings"))
      record.result.warnings.push_back(warning.text());
    for (const JsonField& input : file.itemsAt("inputs")) record.inputs.push_back(input.text());
    return record;
  } catch (const Error&) {
    return std::nullopt;
  }
}

void ResultsFolder::writeRecord(const Record& record) const {
  const CaseResult& result = record.result;
  Json file = formatHeader("result", kRecordVersion);
  file.update({{"image", result.image.string()},
               {"error", result.error},
               {"warnings", result.warnings},
               {"voxels", result.voxels},
               {"volume", result.volume},
               {"volume_unit", result.volumeUnit},
               {"steps", result.steps},
               {"stopped", result.stopped},
               {"owner", textChecksum(result.image.string())},
               {"task", record.task},
               {"inputs", record.inputs},
               {"stamp", record.stamp},
               {"mask_checksum", record.maskChecksum}});
  if (record.nextChecksum >= 0) file["next_checksum"] = record.nextChecksum;
  writeSafely(recordPath(result.mask), jsonText(file));
}

void ResultsFolder::requireReplaceable(const Case& one, const std::optional<Record>& record) const {
  const fs::path mask = cohort_.folder / one.mask;
  if (!fs::exists(mask)) return;
  checkOutput(mask, cohort_.images);
  if (cohort_.overwrite) return;
  if (record && record->maskChecksum >= 0 && !record->isOf(one.image)) {
    throw Error(
        fmt::format("{} is the mask of '{}'. Give --name '{{folder}}_{{name}}.nii.gz', or --overwrite.",
                    one.mask, record->result.image.string()));
  }
  const std::int64_t checksum = fileChecksum(mask);
  if (!record || (checksum != record->maskChecksum && checksum != record->nextChecksum))
    throw Error(fmt::format("{} has been edited, or is not from a recipe. Give --overwrite to replace it.",
                            one.mask));
}

std::optional<CaseResult> ResultsFolder::finished(const Case& one) const {
  const FileLock lock(hidden_ / "lock", FileLock::Wait::Yes);
  auto record = readRecord(recordPath(one.mask));
  if (!cohort_.overwrite && record && record->isOf(one.image) && record->result.error.empty() &&
      record->task == one.task && record->stamp == stampOf(record->inputs) &&
      fs::exists(cohort_.folder / one.mask)) {
    record->result.skipped = true;
    return record->result;
  }
  requireReplaceable(one, record);
  return std::nullopt;
}

void ResultsFolder::store(const Case& one, const Paths& inputs, CaseResult& result,
                          const std::function<void(const fs::path&)>& write) const {
  const Stopwatch watch;
  const fs::path mask = cohort_.folder / one.mask;
  const fs::path staged = hidden_ / pendingName(mask);
  try {
    writeUnder(staged, mask, write);
    Record record{result, 0, one.task, inputsOf(one, inputs), 0, fileChecksum(staged)};
    record.stamp = stampOf(record.inputs);
    const FileLock lock(hidden_ / "lock", FileLock::Wait::Yes);
    if (fs::exists(mask)) checkOutput(mask, inputs);
    requireReplaceable(one, readRecord(recordPath(one.mask)));
    const bool replaces = fs::exists(mask);
    const Record between{.result = {result.image, result.mask, "It was stopped while saving. Run it again."},
                         .maskChecksum = replaces ? fileChecksum(mask) : -1,
                         .nextChecksum = record.maskChecksum};
    writeRecord(replaces ? between : record);
    fs::rename(staged, mask);
    if (replaces) writeRecord(record);
  } catch (...) {
    std::error_code absent;
    fs::remove(staged, absent);
    throw;
  }
  result.writeSeconds = watch.seconds();
}

void ResultsFolder::noteFailure(const CaseResult& result) {
  try {
    const FileLock lock(hidden_ / "lock", FileLock::Wait::Yes);
    const auto earlier = readRecord(recordPath(result.mask));
    const std::int64_t checksum = earlier ? earlier->maskChecksum : -1;
    if (checksum < 0 || earlier->isOf(result.image))
      return writeRecord(
          {.result = result, .maskChecksum = checksum, .nextChecksum = earlier ? earlier->nextChecksum : -1});
    unrecorded_.push_back(result);
  } catch (const Error&) {
    unrecorded_.push_back(result);
  }
}

void ResultsFolder::writeSummary() const {
  const FileLock lock(hidden_ / "lock", FileLock::Wait::Yes);
  std::vector<CaseResult> results = unrecorded_;
  for (const fs::path& path : fs::directory_iterator(hidden_)) {
    const auto record = path.extension() == ".json" && !isPending(path) ? readRecord(path) : std::nullopt;
    if (record && (!record->result.error.empty() || fs::exists(cohort_.folder / record->result.mask)))
      results.push_back(record->result);
  }
  std::ranges::sort(results, {},
                    [](const CaseResult& result) { return std::tie(result.image, result.mask); });
  MeasureTable table;
  for (const char* key :
       {"image", "mask", "status", "voxels", "volume", "volume_unit", "steps", "stopped", "message"})
    table.columns.push_back({key});
  for (const CaseResult& result : results) table.rows.push_back(summaryRow(result));
  writeSafely(cohort_.folder / kSummaryName, toCsv(table));
}

}  // namespace isofront
