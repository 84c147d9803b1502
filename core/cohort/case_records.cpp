#include "core/cohort/case_records.h"

#include <algorithm>

#include "core/cohort/input_stamps.h"
#include "core/io/files/text_file.h"
#include "core/recipe/json_field.h"

namespace isofront {
namespace {

namespace fs = std::filesystem;

constexpr int kRecordVersion = 1;

std::vector<std::string> textsAt(const JsonField& file, const char* key) {
  std::vector<std::string> texts;
  for (const JsonField& item : file.itemsAt(key)) texts.push_back(item.text());
  return texts;
}

CaseRecord recordFrom(const JsonField& file, const std::string& mask) {
  checkFormatHeader(file, "result", kRecordVersion);
  const auto count = [&](const char* key) { return file.at(key).whole(-1, std::int64_t{1} << 53); };
  const auto text = [&](const char* key) { return file.find(key) ? file.at(key).text() : ""; };
  return {.result = {.image = file.at("image").text(),
                     .mask = mask,
                     .error = file.at("error").text(),
                     .warnings = textsAt(file, "warnings"),
                     .voxels = count("voxels"),
                     .volume = file.at("volume").number(),
                     .volumeUnit = file.at("volume_unit").text(),
                     .steps = count("steps"),
                     .stopped = file.at("stopped").text(),
                     .squareKilometres = file.find("area_km2").transform([](const JsonField& area) {
                       return area.number();
                     })},
          .owner = count("owner"),
          .task = count("task"),
          .inputs = textsAt(file, "inputs"),
          .stamp = count("stamp"),
          .maskChecksum = count("mask_checksum"),
          .nextChecksum = file.find("next_checksum") ? count("next_checksum") : -1,
          .recipe = text("recipe"),
          .seedClaims = textsAt(file, "seed_claims"),
          .laterError = text("later_error")};
}

bool isThere(const fs::path& path) {
  std::error_code unknown;
  return fs::status(path, unknown).type() != fs::file_type::not_found;
}

/// The record after all that lay in and around `from` has gone to `to`, and whether the files are unchanged.
std::pair<CaseRecord, bool> afterMove(CaseRecord record, const fs::path& from, const fs::path& to) {
  const auto moved = [&](const fs::path& path) {
    const fs::path there = wholePath((to / path.lexically_relative(from)).lexically_normal());
    return isThere(there) ? there : path;
  };
  std::int64_t underOldNames = 0;
  std::int64_t underNewNames = 0;
  for (std::string& input : record.inputs) {
    const fs::path there = moved(input);
    underOldNames ^= stampOf(there, input);
    underNewNames ^= stampOf(there, there);
    input = there;
  }
  const bool unchanged = !record.inputs.empty() && underOldNames == record.stamp;
  record.stamp = unchanged ? underNewNames : -1;
  if (const fs::path image = moved(record.result.image); image != record.result.image) {
    record.result.image = image;
    record.owner = textChecksum(image);
  }
  return {record, unchanged};
}

/// The folder alone may have moved, to where other images have the same names.
CaseRecord followMove(const CaseRecord& record, const fs::path& from, const fs::path& to) {
  const CaseRecord moved = afterMove(record, from, to).first;
  return record.imageIsGone() || sameContents(record.result.image, moved.result.image) ? moved : record;
}

/// For a record that does not say where its folder was: seeks its unchanged files around the folder.
CaseRecord seekMove(const CaseRecord& record, const fs::path& folder) {
  const fs::path& image = record.result.image;
  for (fs::path to = folder; to.has_relative_path(); to = to.parent_path()) {
    for (fs::path from = image.parent_path(); from.has_relative_path(); from = from.parent_path()) {
      const fs::path there = to / image.lexically_relative(from);
      if (there == image || !isThere(there)) continue;
      if (const auto [moved, unchanged] = afterMove(record, from, to); unchanged) return moved;
    }
  }
  return record;
}

}  // namespace

bool CaseRecord::isOf(const fs::path& image) const {
  std::error_code absent;
  return owner == textChecksum(image) || fs::equivalent(image, result.image, absent);
}

bool CaseRecord::imageIsGone() const {
  return owner == textChecksum(result.image) && !isThere(result.image);
}

bool CaseRecord::inputsAreUnchanged() const {
  std::int64_t now = 0;
  for (const std::string& input : inputs) now ^= stampOf(input, input);
  return now == stamp;
}

fs::path wholePath(const fs::path& given) {
  fs::path whole = fs::absolute(given.empty() ? "." : given);
  // A link before ".." must be followed.
  if (std::ranges::contains(given, ".."))
    whole = fs::weakly_canonical(whole.parent_path()) / whole.filename();
  whole = whole.lexically_normal();
  return whole.has_filename() ? whole : whole.parent_path();
}

CaseRecords::CaseRecords(const fs::path& folder)
    : folder_(wholePath(folder)), hidden_(folder / ".isofront") {}

fs::path CaseRecords::pathOf(const std::string& mask) const {
  return hidden_ / (mask + ".json");
}

std::optional<CaseRecord> CaseRecords::find(const std::string& mask) const {
  try {
    const Json json = parseJson(readTextFile(pathOf(mask)));
    const JsonField file(json);
    CaseRecord record = recordFrom(file, mask);
    const auto folder = file.find("folder");
    record.current = folder && folder->text() == folder_;
    if (record.current) return record;
    if (folder) return followMove(record, folder->text(), folder_);
    return record.imageIsGone() ? seekMove(record, folder_) : record;
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::vector<CaseRecord> CaseRecords::all() const {
  std::vector<CaseRecord> records;
  for (const fs::path& path : fs::directory_iterator(hidden_)) {
    if (path.extension() != ".json" || isPending(path)) continue;
    if (auto record = find(path.stem())) records.push_back(std::move(*record));
  }
  return records;
}

void CaseRecords::write(const CaseRecord& record) const {
  const CaseResult& result = record.result;
  Json file = formatHeader("result", kRecordVersion);
  file.update({{"image", result.image.string()},
               {"folder", folder_.string()},
               {"error", result.error},
               {"later_error", record.laterError},
               {"warnings", result.warnings},
               {"voxels", result.voxels},
               {"volume", result.volume},
               {"volume_unit", result.volumeUnit},
               {"steps", result.steps},
               {"stopped", result.stopped},
               {"owner", record.owner},
               {"task", record.task},
               {"recipe", record.recipe},
               {"seed_claims", record.seedClaims},
               {"inputs", record.inputs},
               {"stamp", record.stamp},
               {"mask_checksum", record.maskChecksum}});
  if (result.squareKilometres) file["area_km2"] = *result.squareKilometres;
  if (record.nextChecksum >= 0) file["next_checksum"] = record.nextChecksum;
  writeSafely(pathOf(result.mask), jsonText(file));
}

void CaseRecords::remove(const CaseRecord& record) const {
  fs::remove(pathOf(record.result.mask));
}

MaskState CaseRecords::stateOf(const CaseRecord& record) const {
  const fs::path mask = folder_ / record.result.mask;
  std::error_code unknown;
  if (!fs::exists(mask, unknown)) return MaskState::Absent;
  if (fs::file_size(mask, unknown) == 0) return MaskState::Empty;
  try {
    const std::int64_t checksum = fileChecksum(mask);
    if (checksum == record.maskChecksum || checksum == record.nextChecksum) return MaskState::AsWritten;
  } catch (const Error&) {
    return MaskState::Edited;  // What cannot be read is neither vouched for nor replaced.
  }
  return MaskState::Edited;
}

bool CaseRecords::isMask(const fs::path& file) const {
  std::error_code absent;
  if (!fs::equivalent(file, folder_ / file.filename(), absent)) return false;
  const auto record = find(file.filename());
  return record && record->maskChecksum >= 0;
}

}  // namespace isofront
