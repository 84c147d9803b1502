#pragma once

#include <string>
#include <variant>
#include <vector>

#include "core/measure/measures.h"

namespace isofront {

/// Measures laid out for a report, a view or a CSV file. A column that no row has a value for is left out.
struct MeasureTable {
  struct Column {
    std::string key;   ///< Such as "surface_area".
    std::string unit;  ///< Such as "mm2". Empty for counts, ratios and intensities.
  };
  /// Nothing, where the measure is undefined.
  using Cell = std::variant<std::monostate, std::int64_t, double, std::string>;

  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows;
};

/// `grid` is that of the labels.
MeasureTable tabulate(const std::vector<LabelMeasures>& measures, const Geometry& grid);

/// RFC 4180, with the units in the header. Text that a spreadsheet would take for a formula, number or date
/// gets a leading apostrophe. Text beyond ASCII brings a byte order mark, without which Excel misreads it.
std::string toCsv(const MeasureTable& table);

}  // namespace isofront
