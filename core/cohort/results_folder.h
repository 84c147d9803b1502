#pragma once

#include "core/cohort/cases.h"

namespace isofront {

/// The folder of a cohort's masks. Beside them it keeps a hidden record of how each came about, from which
/// the summary is made. A lock orders the changes of several processes, and a kill at any moment leaves each
/// mask as it was or new, and known to its record.
class ResultsFolder {
 public:
  /// Makes the folder, and throws Error if it cannot be written.
  explicit ResultsFolder(const Cohort& cohort);

  /// The earlier result, if there is a mask from the same recipe, seeds and files. Otherwise throws Error if
  /// a file that must not be replaced has the mask's name.
  [[nodiscard]] std::optional<CaseResult> finished(const Case& one) const;
  /// Writes the mask through `write`, which gets a path, and records it. `inputs` are the files that were
  /// read.
  void store(const Case& one, const Paths& inputs, CaseResult& result,
             const std::function<void(const std::filesystem::path&)>& write) const;
  /// Leaves any earlier mask, and the record of another image, as they are.
  void noteFailure(const CaseResult& result);
  /// A row for every image that any run has put here.
  void writeSummary() const;

 private:
  struct Record;
  [[nodiscard]] std::filesystem::path recordPath(const std::string& mask) const;
  static std::optional<Record> readRecord(const std::filesystem::path& path);
  void writeRecord(const Record& record) const;
  void requireReplaceable(const Case& one, const std::optional<Record>& record) const;

  const Cohort& cohort_;
  std::filesystem::path hidden_;
  std::vector<CaseResult> unrecorded_;
};

}  // namespace isofront
