#pragma once

#include "core/cohort/cohort.h"
#include "core/cohort/input_stamps.h"
#include "core/cohort/seed_table.h"

namespace isofront {

/// One image of a cohort, before anything is read.
struct Case {
  std::filesystem::path image;                       ///< Absolute.
  std::string mask;                                  ///< Its file's name.
  std::optional<std::vector<SeedTable::Row>> seeds;  ///< Nothing for the recipe's.
  /// As in Cohort, with the patterns filled in.
  std::string start, barrier, map, layer;
  std::int64_t task = 0;  ///< A checksum of the recipe and all of the above.
  std::string recipe;     ///< A digest of the recipe alone.
  /// For each name in the seeds that stands for it: a checksum of the rows, a space, and the name.
  std::vector<std::string> seedClaims;
  std::string problem;  ///< Why it must fail, if that is known already.
};

/// Each image once, but for the masks of earlier runs. Throws UsageError if two would get the same mask, or
/// the same row of seeds.
std::vector<Case> planCases(const Cohort& cohort, Warnings& warnings);

std::string sharedSeedsComplaint(const std::string& name, const std::filesystem::path& one,
                                 const std::filesystem::path& other);

/// All that the solver needs for a case.
struct CaseInput {
  Image image;  ///< What the solver sees, before the filters.
  ImageSource source;
  Setup setup;
  Paths files;         ///< Every file that was read.
  InputStamps stamps;  ///< From before they were read.
  Warnings warnings;
};

/// Throws Error, also if the case lacks a mask, map or layer that the recipe has for its original only.
CaseInput readCase(const Recipe& recipe, const Case& one, const Progress& progress);

}  // namespace isofront
