#include "core/measure/measure_table.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.h"

namespace isofront {
namespace {

using Cell = MeasureTable::Cell;

struct Entry {
  MeasureTable::Column column;
  Cell cell;
  bool shown = true;  ///< Whether this row asks for the column.
};

std::vector<Entry> entriesOf(const LabelMeasures& row, const Geometry& grid) {
  const std::string length(grid.lengthUnit());
  std::vector<Entry> entries{
      {{"label"}, std::int64_t{row.style.value}}, {{"name"}, row.style.name}, {{"voxels"}, row.voxels}};
  const auto add = [&](const char* key, const std::string& unit, bool known, const Cell& value) {
    entries.push_back({{key, unit}, known ? value : Cell(), known});
  };
  add(grid.is2d() ? "area" : "volume", length + (grid.is2d() ? "2" : "3"), true, row.volume);
  add(grid.is2d() ? "perimeter" : "surface_area", length + (grid.is2d() ? "" : "2"), row.boundary.has_value(),
      row.boundary.value_or(0));
  const IntensityStatistics intensity = row.intensity.value_or(IntensityStatistics{});
  const bool sampled = row.intensity.has_value();
  add("image_voxels", "", sampled, intensity.voxels);
  add("mean", "", sampled, intensity.mean);
  add("std", "", sampled, intensity.deviation);
  add("min", "", sampled, intensity.minimum);
  add("median", "", sampled, intensity.median);
  add("max", "", sampled, intensity.maximum);
  const Agreement agreement = row.agreement.value_or(Agreement{});
  add("dice", "", row.agreement.has_value(), agreement.dice);
  const SurfaceDistances distances = agreement.distances.value_or(SurfaceDistances{});
  const auto addDistance = [&](const char* key, double value) {
    entries.push_back({{key, length}, agreement.distances ? Cell(value) : Cell(), row.agreement.has_value()});
  };
  addDistance("hausdorff", distances.hausdorff);
  addDistance("hausdorff95", distances.hausdorff95);
  addDistance("mean_surface_distance", distances.mean);
  return entries;
}

std::string csvText(const std::string& text) {
  const std::string bare = lowerCase(trim(text));
  const bool formula = text.find_first_of("\t\r") == 0 || bare.find_first_of("=+-@") == 0;
  const bool number = !bare.empty() &&
                      bare.find_first_not_of("0123456789e.,:/%$()+- ") == std::string::npos &&
                      bare.find_first_of("0123456789") != std::string::npos;
  std::string quoted = formula || number || bare == "true" || bare == "false" ? "\"'" : "\"";
  for (const char character : text) quoted.append(character == '"' ? 2 : 1, character);
  return quoted + '"';
}

std::string csvCell(const Cell& cell) {
  if (const auto* text = std::get_if<std::string>(&cell)) return csvText(*text);
  if (const auto* count = std::get_if<std::int64_t>(&cell)) return fmt::to_string(*count);
  if (const auto* number = std::get_if<double>(&cell)) return fmt::format("{:.10g}", *number);
  return "";
}

}  // namespace

MeasureTable tabulate(const std::vector<LabelMeasures>& measures, const Geometry& grid) {
  std::vector<Entry> header = entriesOf({}, grid);
  std::vector<std::vector<Entry>> rows;
  for (const LabelMeasures& row : measures) {
    rows.push_back(entriesOf(row, grid));
    for (std::size_t column = 0; column < header.size(); ++column)
      header[column].shown |= rows.back()[column].shown;
  }
  MeasureTable table;
  table.rows.resize(rows.size());
  for (std::size_t column = 0; column < header.size(); ++column) {
    if (!header[column].shown) continue;
    table.columns.push_back(header[column].column);
    for (std::size_t row = 0; row < rows.size(); ++row) table.rows[row].push_back(rows[row][column].cell);
  }
  return table;
}

std::string toCsv(const MeasureTable& table) {
  std::vector<std::string> cells;
  cells.reserve(table.columns.size());
  for (const MeasureTable::Column& column : table.columns)
    cells.push_back(column.unit.empty() ? column.key : column.key + "_" + column.unit);
  std::string csv = fmt::format("{}\r\n", fmt::join(cells, ","));
  for (const std::vector<Cell>& row : table.rows) {
    std::transform(row.begin(), row.end(), cells.begin(), csvCell);
    csv += fmt::format("{}\r\n", fmt::join(cells, ","));
  }
  const bool ascii = std::ranges::all_of(csv, [](unsigned char byte) { return byte < 0x80; });
  return ascii ? csv : "\xEF\xBB\xBF" + csv;
}

}  // namespace isofront
