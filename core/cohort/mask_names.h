#pragma once

#include "core/cohort/case_records.h"

namespace isofront {

/// Throws UsageError for a pattern that holds other fields than Cohort names.
std::string filledPattern(const std::string& pattern, const std::filesystem::path& image);

/// A file name of its own for each image's mask. Without a pattern, it is NAME_mask behind as many folders'
/// names as tell the images apart, or the name of that kind that an earlier run gave it. Throws UsageError.
std::vector<std::string> maskNames(const Paths& images, const std::string& pattern,
                                   const CaseRecords& records);

}  // namespace isofront
