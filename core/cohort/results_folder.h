#pragma once

#include "core/cohort/case_records.h"
#include "core/cohort/cases.h"

namespace isofront {

/// The folder of a cohort's masks. Beside them it keeps a hidden record of how each came about, from which
/// the summary is made. A lock orders the changes of several processes, and a kill at any moment leaves each
/// mask as it was or new, and known to its record.
class ResultsFolder {
 public:
  /// Makes the folder, and throws Error if it cannot be written. Forgets the failures of images that do not
  /// exist.
  ResultsFolder(const Cohort& cohort, const std::vector<Case>& cases);

  /// The earlier result, if there is a mask from the same recipe, seeds and files, though it may have been
  /// edited. Otherwise throws Error if a file that must not be replaced has the mask's name.
  [[nodiscard]] std::optional<CaseResult> finished(const Case& one) const;
  /// Writes the mask through `write`, which gets a path, and records it.
  void store(const Case& one, const CaseInput& input, CaseResult& result,
             const std::function<void(const std::filesystem::path&)>& write) const;
  /// Leaves any earlier mask with its result, and the record of another image, as they are.
  void noteFailure(const CaseResult& result);
  /// A row for every image that any run has put here.
  void writeSummary() const;

 private:
  void tidyRecords() const;
  void requireReplaceable(const Case& one, const std::optional<CaseRecord>& record) const;
  /// Throws Error if another image here was segmented from the same rows of the seeds.
  void claimSeeds(const Case& one) const;

  const Cohort& cohort_;
  Paths images_;
  CaseRecords records_;
  std::filesystem::path lock_;
  std::vector<CaseResult> unrecorded_;
};

}  // namespace isofront
