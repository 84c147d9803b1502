#pragma once

#include <set>

#include "core/cohort/seed_table.h"

namespace isofront {

/// Finds names in the seeds that stand for no image, but were surely meant for one. Other names that no image
/// of a run claims are usual: they belong to another process.
class NearMisses {
 public:
  NearMisses(const SeedTable& table, const std::set<std::string>& claimed);

  /// Sentences on a name that differs from the image's only in case, leading zeros, separators, suffix or
  /// folders, and is not another file's. Empty if there is none.
  [[nodiscard]] std::string describe(const std::filesystem::path& image) const;

 private:
  struct Name {
    std::string written;
    std::string loose;  ///< Without the suffix that this entry takes it to have.
    bool claimed = false;
  };
  [[nodiscard]] bool namesAnother(const std::string& name, const std::filesystem::path& image) const;

  const SeedTable& table_;
  std::map<std::string, std::vector<Name>> names_;  ///< By the last part of the loose name.
};

}  // namespace isofront
