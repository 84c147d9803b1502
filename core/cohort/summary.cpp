#include "core/cohort/summary.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/measure/measure_table.h"

namespace isofront {
namespace {

using SummaryRow = std::map<std::string, MeasureTable::Cell>;

SummaryRow failedRow(const CaseResult& result, const std::string& error) {
  return {{"image", result.image.string()}, {"status", "failed"}, {"message", error}};
}

/// Empty where the mask has been removed.
SummaryRow summaryRow(const CaseRecord& record, MaskState state) {
  const CaseResult& result = record.result;
  const std::string& error = result.error.empty() ? record.laterError : result.error;
  SummaryRow row{{"image", result.image.string()}, {"mask", result.mask}, {"recipe", record.recipe}};
  if (state == MaskState::Edited && record.maskChecksum >= 0) {
    row.insert({{"status", "edited"}, {"message", error}});
    return row;
  }
  if (!result.error.empty() || state != MaskState::AsWritten) {
    if (!error.empty()) return failedRow(result, error);
    return state == MaskState::Empty ? failedRow(result, "The mask's file is empty. Run it again.")
                                     : SummaryRow();
  }
  Warnings notes = result.warnings;
  if (!error.empty()) notes.insert(notes.begin(), "The latest run failed: " + error);
  row.insert({{"status", error.empty() ? "done" : "outdated"},
              {"voxels", result.voxels},
              {"volume", result.volume},
              {"volume_unit", result.volumeUnit},
              {"steps", result.steps},
              {"stopped", result.stopped},
              {"message", fmt::format("{}", fmt::join(notes, " "))}});
  if (result.squareKilometres) row["area_km2"] = *result.squareKilometres;
  return row;
}

}  // namespace

std::string summaryText(const CaseRecords& records, const std::vector<CaseResult>& failures) {
  std::multimap<std::pair<std::filesystem::path, std::string>, SummaryRow> rows;
  for (const CaseResult& result : failures)
    rows.emplace(std::pair(result.image, result.mask), failedRow(result, result.error));
  for (const CaseRecord& record : records.all()) {
    if (SummaryRow row = summaryRow(record, records.stateOf(record)); !row.empty())
      rows.emplace(std::pair(record.result.image, record.result.mask), std::move(row));
  }
  MeasureTable table;
  for (const char* key : {"image", "mask", "status", "voxels", "volume", "volume_unit", "steps", "stopped",
                          "message", "recipe"})
    table.columns.push_back({key});
  if (std::ranges::any_of(rows, [](const auto& row) { return row.second.contains("area_km2"); }))
    table.columns.push_back({"area_km2"});
  for (auto& [order, row] : rows) {
    auto& cells = table.rows.emplace_back();
    for (const MeasureTable::Column& column : table.columns) cells.push_back(row[column.key]);
  }
  return toCsv(table);
}

}  // namespace isofront
