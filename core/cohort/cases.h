#pragma once

#include "core/cohort/cohort.h"
#include "core/cohort/seed_table.h"

namespace isofront {

/// One image of a cohort, before anything is read.
struct Case {
  std::filesystem::path image;                       ///< Absolute.
  std::string mask;                                  ///< Its file's name.
  std::optional<std::vector<SeedTable::Row>> seeds;  ///< Nothing for the recipe's.
  /// As in Cohort, with the patterns filled in.
  std::string start, barrier, map, layer;
  std::uint32_t task = 0;  ///< A checksum of the recipe and all of the above.
};

/// Each image once. Throws UsageError if two would get the same mask, or the same row of seeds.
std::vector<Case> planCases(const Cohort& cohort);

/// All that the solver needs for a case.
struct CaseInput {
  Image image;  ///< What the solver sees, before the filters.
  ImageSource source;
  Setup setup;
  Paths files;  ///< Every file that was read.
  Warnings warnings;
};

/// Throws Error, also if the case lacks a mask, map or layer that the recipe has for its original only.
CaseInput readCase(const Recipe& recipe, const Case& one, const Progress& progress);

}  // namespace isofront
