#pragma once

#include "core/cohort/case_records.h"

namespace isofront {

/// The CSV text with a row for each record, as its mask is now, and for each of the further failures.
std::string summaryText(const CaseRecords& records, const std::vector<CaseResult>& failures);

}  // namespace isofront
