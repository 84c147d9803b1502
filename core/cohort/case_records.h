#pragma once

#include "core/cohort/cohort.h"

namespace isofront {

/// How a mask came about, or why there is none.
struct CaseRecord {
  CaseResult result;
  std::int64_t owner = 0;  ///< A checksum of the image's path, which JSON may not hold as it is.
  std::int64_t task = 0;
  std::vector<std::string> inputs;
  std::int64_t stamp = 0;          ///< Of all inputs, before they were read.
  std::int64_t maskChecksum = -1;  ///< Of the file as it was written; −1 if there never was one.
  /// While a mask is being replaced, the file may be either the one above or this one.
  std::int64_t nextChecksum = -1;
  std::string recipe;                   ///< As in Case. Empty where that is unknown.
  std::vector<std::string> seedClaims;  ///< As in Case.
  std::string laterError;               ///< Why the latest run has not replaced the result.
  bool current = true;                  ///< False if the file is from before the folder came to its place.

  [[nodiscard]] bool isOf(const std::filesystem::path& image) const;
  [[nodiscard]] bool imageIsGone() const;
  [[nodiscard]] bool inputsAreUnchanged() const;
};

enum class MaskState { Absent, Empty, AsWritten, Edited };

/// Without ".", ".." or a final slash, but with the names of links, which are those that the user knows.
std::filesystem::path wholePath(const std::filesystem::path& given);

/// The hidden records of a folder of masks, one file for each. They follow images that move with the folder.
class CaseRecords {
 public:
  /// Makes nothing.
  explicit CaseRecords(const std::filesystem::path& folder);

  [[nodiscard]] const std::filesystem::path& hidden() const { return hidden_; }
  /// A record that cannot be read vouches for nothing.
  [[nodiscard]] std::optional<CaseRecord> find(const std::string& mask) const;
  [[nodiscard]] std::vector<CaseRecord> all() const;
  void write(const CaseRecord& record) const;
  void remove(const CaseRecord& record) const;

  [[nodiscard]] MaskState stateOf(const CaseRecord& record) const;
  /// Whether a run has written the file here.
  [[nodiscard]] bool isMask(const std::filesystem::path& file) const;

 private:
  [[nodiscard]] std::filesystem::path pathOf(const std::string& mask) const;

  std::filesystem::path folder_;
  std::filesystem::path hidden_;
};

}  // namespace isofront
