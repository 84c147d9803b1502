#include "core/cohort/results_folder.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/stopwatch.h"
#include "core/cohort/summary.h"
#include "core/io/files/file_lock.h"
#include "core/io/files/text_file.h"

namespace isofront {
namespace {

namespace fs = std::filesystem;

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

CaseRecord newRecord(const CaseResult& result) {
  return {.result = result, .owner = textChecksum(result.image)};
}

bool holdsMask(MaskState state) {
  return state == MaskState::AsWritten || state == MaskState::Edited;
}

}  // namespace

ResultsFolder::ResultsFolder(const Cohort& cohort, const std::vector<Case>& cases)
    : cohort_(cohort), records_(cohort.folder), lock_(records_.hidden() / "lock") {
  for (const Case& one : cases) images_.push_back(one.image);
  std::error_code error;
  const bool fresh = fs::create_directories(records_.hidden(), error);
  if (error)
    throw Error(fmt::format("Cannot make the folder '{}': {}.", cohort.folder.string(), error.message()));
  const fs::path summary = cohort.folder / kSummaryName;
  try {
    checkOutput(summary, {cohort.seeds});
    if (fresh && fs::exists(summary) && !cohort.overwrite)
      throw Error(fmt::format("'{}' is not from an earlier run. Choose another folder, or give --overwrite.",
                              summary.string()));
  } catch (const Error&) {
    if (fresh) fs::remove(records_.hidden(), error);
    throw;
  }
  tidyRecords();
}

void ResultsFolder::tidyRecords() const {
  const FileLock lock(lock_, FileLock::Wait::Yes);
  for (const CaseRecord& record : records_.all()) {
    const bool failed = !record.result.error.empty() || !record.laterError.empty();
    if (failed && record.imageIsGone() && records_.stateOf(record) == MaskState::Absent) {
      records_.remove(record);
    } else if (!record.current && !record.imageIsGone()) {
      records_.write(record);
    }
  }
}

void ResultsFolder::requireReplaceable(const Case& one, const std::optional<CaseRecord>& record) const {
  const fs::path mask = cohort_.folder / one.mask;
  if (!fs::exists(mask)) return;
  checkOutput(mask, images_);
  const MaskState state = records_.stateOf(record.value_or(newRecord({one.image, one.mask})));
  if (cohort_.overwrite || !holdsMask(state)) return;
  if (record && record->maskChecksum >= 0 && !record->isOf(one.image)) {
    throw Error(
        fmt::format("{} is the mask of '{}'. Run both in one command, or give --name "
                    "'{{folder}}_{{name}}.nii.gz' or --overwrite.",
                    one.mask, record->result.image.string()));
  }
  if (state == MaskState::Edited)
    throw Error(fmt::format("{} has been edited, or is not from a recipe. Give --overwrite to replace it.",
                            one.mask));
}

void ResultsFolder::claimSeeds(const Case& one) const {
  for (const std::string& claim : one.seedClaims) {
    // It names the mask whose record made the claim last, which spares reading all records.
    const fs::path pointer = records_.hidden() / fmt::format("{:08x}.seeds", textChecksum(claim));
    const std::string mask = fs::exists(pointer) ? readWholeFile(pointer, 1) : "";
    if (mask == one.mask) continue;
    const auto other = records_.find(mask);
    if (other && std::ranges::contains(other->seedClaims, claim) && !other->isOf(one.image) &&
        !other->imageIsGone() && holdsMask(records_.stateOf(*other)))
      throw Error(sharedSeedsComplaint(claim.substr(claim.find(' ') + 1), other->result.image, one.image));
    writeSafely(pointer, one.mask);
  }
}

std::optional<CaseResult> ResultsFolder::finished(const Case& one) const {
  const FileLock lock(lock_, FileLock::Wait::Yes);
  auto record = records_.find(one.mask);
  const bool same = !cohort_.overwrite && record && record->isOf(one.image) && record->result.error.empty() &&
                    record->task == one.task && record->inputsAreUnchanged();
  const MaskState state = same ? records_.stateOf(*record) : MaskState::Absent;
  if (!same || !holdsMask(state)) {
    requireReplaceable(one, record);
    return std::nullopt;
  }
  claimSeeds(one);
  if (!record->laterError.empty() || record->recipe != one.recipe || record->seedClaims != one.seedClaims) {
    record->laterError.clear();
    record->recipe = one.recipe;
    record->seedClaims = one.seedClaims;
    records_.write(*record);
  }
  CaseResult result = state == MaskState::Edited ? CaseResult{one.image, one.mask} : record->result;
  result.skipped = true;
  result.edited = state == MaskState::Edited;
  return result;
}

void ResultsFolder::store(const Case& one, const CaseInput& input, CaseResult& result,
                          const std::function<void(const fs::path&)>& write) const {
  const Stopwatch watch;
  const fs::path mask = cohort_.folder / one.mask;
  const fs::path staged = records_.hidden() / pendingName(mask);
  try {
    writeUnder(staged, mask, write);
    CaseRecord record = newRecord(result);
    record.task = one.task;
    record.recipe = one.recipe;
    record.seedClaims = one.seedClaims;
    record.maskChecksum = fileChecksum(staged);
    for (const auto& [path, stamp] : input.stamps.all()) {
      record.inputs.push_back(path);
      record.stamp ^= stamp;
    }
    const FileLock lock(lock_, FileLock::Wait::Yes);
    const bool replaces = fs::exists(mask);
    if (replaces) checkOutput(mask, input.files);
    const auto earlier = records_.find(one.mask);
    requireReplaceable(one, earlier);
    claimSeeds(one);
    CaseRecord between = newRecord({result.image, result.mask, "It was stopped while saving. Run it again."});
    between.maskChecksum = replaces ? fileChecksum(mask) : -1;
    between.nextChecksum = record.maskChecksum;
    records_.write(replaces ? between : record);
    fs::rename(staged, mask);
    if (replaces) records_.write(record);
    result.replaced = replaces;
    result.replacedOtherRecipe =
        replaces && earlier && !earlier->recipe.empty() && earlier->recipe != one.recipe;
  } catch (...) {
    std::error_code absent;
    fs::remove(staged, absent);
    throw;
  }
  result.writeSeconds = watch.seconds();
}

void ResultsFolder::noteFailure(const CaseResult& result) {
  try {
    const FileLock lock(lock_, FileLock::Wait::Yes);
    auto earlier = records_.find(result.mask);
    if (!earlier || earlier->maskChecksum < 0) return records_.write(newRecord(result));
    if (earlier->isOf(result.image)) {
      (earlier->result.error.empty() ? earlier->laterError : earlier->result.error) = result.error;
      return records_.write(*earlier);
    }
    unrecorded_.push_back(result);
  } catch (const Error&) {
    unrecorded_.push_back(result);
  }
}

void ResultsFolder::writeSummary() const {
  const FileLock lock(lock_, FileLock::Wait::Yes);
  writeSafely(cohort_.folder / kSummaryName, summaryText(records_, unrecorded_));
}

}  // namespace isofront
