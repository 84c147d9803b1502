#pragma once

#include "app/cli/command.h"
#include "core/measure/measure_table.h"

namespace isofront::cli {

inline Report cellReport(const MeasureTable::Cell& cell) {
  if (const auto* text = std::get_if<std::string>(&cell)) return *text;
  if (const auto* count = std::get_if<std::int64_t>(&cell)) return *count;
  if (const auto* number = std::get_if<double>(&cell)) return *number;
  return nullptr;
}

/// A list with one object for each row.
inline Report rowsReport(const MeasureTable& table) {
  Report rows = Report::array();
  for (const std::vector<MeasureTable::Cell>& cells : table.rows) {
    Report& row = rows.emplace_back();
    for (std::size_t column = 0; column < cells.size(); ++column)
      row[table.columns[column].key] = cellReport(cells[column]);
  }
  return rows;
}

}  // namespace isofront::cli
