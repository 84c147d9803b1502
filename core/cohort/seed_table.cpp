#include "core/cohort/seed_table.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <set>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/cohort/csv.h"
#include "core/cohort/seed_headings.h"
#include "core/io/files/file_names.h"
#include "core/io/files/text_file.h"

namespace isofront {
namespace {

using SeedColumns = std::multimap<std::string, std::size_t>;

std::string normalisedName(const std::string& name, decltype(&utf8proc_NFC) normalise) {
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> normal(
      normalise(reinterpret_cast<const utf8proc_uint8_t*>(name.c_str())), std::free);
  return normal ? reinterpret_cast<const char*>(normal.get()) : name;
}

/// A Mac stores "ü" in a file's name as two characters, where a keyboard gives one.
std::string composedName(const std::string& name) {
  return normalisedName(name, utf8proc_NFC);
}

/// One row under its headings.
class SeedCells {
 public:
  SeedCells(const SeedColumns& columns, const CsvRow& row) : columns_(columns), row_(row) {}

  [[nodiscard]] std::string text(const std::string& name) const {
    if (columns_.count(name) > 1) throw Error(fmt::format("Two columns are headed {}. Keep one.", name));
    const auto column = columns_.find(name);
    return column == columns_.end() || column->second >= row_.cells.size() ? "" : row_.cells[column->second];
  }

  [[nodiscard]] double number(const std::string& name) const {
    std::string digits = text(name);
    if (digits.starts_with("−")) digits.replace(0, std::string_view("−").size(), "-");
    std::ranges::replace(digits, ',', '.');
    try {
      return parseNumber(digits, name);
    } catch (const UsageError&) {
      throw Error(fmt::format("{} needs a number, not '{:.60}'.", name, text(name)));
    }
  }

  /// "1.000" may be one or a thousand.
  [[nodiscard]] double whole(const std::string& name, double lowest, double highest) const {
    const double value = number(name);
    const std::string digits = text(name);
    const std::size_t mark = digits.find_first_of(".,");
    if (value != std::round(value) || value < lowest || value > highest ||
        (mark <= 3 && mark + 4 == digits.size())) {
      throw Error(fmt::format("{} needs a whole number from {}, without a point or comma, not '{}'.", name,
                              lowest, digits));
    }
    return value;
  }

 private:
  const SeedColumns& columns_;
  const CsvRow& row_;
};

SeedTable::Row seedRow(const SeedCells& cells, std::string_view axes) {
  SeedTable::Row row{.physical = axes != "ijk", .hasK = axes != "ijk" || !cells.text("k").empty()};
  for (int axis = 0; axis < (row.hasK ? 3 : 2); ++axis) {
    const std::string name(1, axes[axis]);
    const double sign = name == "r" || name == "a" ? -1 : 1;
    row.place[axis] = row.physical ? sign * cells.number(name) : cells.whole(name, 0, INT32_MAX);
  }
  if (!cells.text("radius").empty()) row.radius = cells.number("radius");
  if (!cells.text("label").empty()) row.label = static_cast<int>(cells.whole("label", 1, UINT16_MAX));
  const std::string kind = lowerCase(cells.text("kind"));
  if (!kind.empty() && kind != "inside" && kind != "outside")
    throw Error(fmt::format("kind must be inside or outside, not '{:.60}'.", kind));
  row.outside = kind == "outside";
  return row;
}

std::string_view axesOf(const SeedColumns& columns) {
  for (const std::string_view axes : {"ijk", "lps", "ras"}) {
    const auto has = [&](char axis) { return axis == 'k' || columns.contains(std::string(1, axis)); };
    if (std::ranges::all_of(axes, has)) return axes;
  }
  return {};
}

struct SeedSheet {
  SeedColumns columns;
  std::vector<std::string> headings;
  std::vector<CsvRow> rows;  ///< Those under the headings.
};

/// The headings are the first row that has them under any separator, so titles may stand above.
SeedSheet findSheet(std::string_view text) {
  for (const char separator : {',', ';', '\t', '|'}) {
    const std::vector<CsvRow> rows = parseCsv(text, separator);
    for (auto row = rows.begin(); row != rows.end(); ++row) {
      SeedColumns columns;
      for (const std::string& heading : row->cells)
        columns.emplace(SeedHeading(heading).name, columns.size());
      if (columns.contains("image") && !axesOf(columns).empty())
        return {columns, row->cells, {row + 1, rows.end()}};
    }
  }
  throw Error(
      "No row has the headings image, i, j and k. For millimetres, head the columns l, p and s, or r, a and "
      "s: "
      "x, y and z could mean any of these.");
}

/// Returns the unit of the radius.
std::string checkUnits(const SeedSheet& sheet, std::string_view axes) {
  std::string radiusUnit;
  for (const std::string& text : sheet.headings) {
    const SeedHeading heading(text);
    if (heading.unit.empty()) continue;
    if (heading.name == "radius") {
      radiusUnit = heading.unit;
      if (radiusUnit != "mm" && radiusUnit != "px")
        throw Error(fmt::format("The column '{:.60}' is in {}. Give the radius in mm.", text, heading.unit));
    } else if (heading.name.size() == 1 && axes.contains(heading.name) &&
               heading.unit != (axes == "ijk" ? "px" : "mm")) {
      throw Error(
          fmt::format("The column '{:.60}' is in {}, but i, j and k are voxel indices, and l, p and s or "
                      "r, a and s are millimetres.",
                      text, heading.unit));
    }
  }
  return radiusUnit;
}

/// A seed that is meant to keep the front out must not start one.
void checkKindIsRead(const SeedSheet& sheet, const CsvRow& row) {
  for (const auto& [name, column] : sheet.columns) {
    if (name == "image" || column >= row.cells.size() || lowerCase(row.cells[column]) != "outside") continue;
    throw Error(fmt::format("The column '{:.60}' says outside, but only one headed kind is read. Rename it.",
                            sheet.headings[column]));
  }
}

}  // namespace

std::string foldedName(const std::string& name) {
  return normalisedName(name, utf8proc_NFKC_Casefold);
}

SeedTable::SeedTable(const std::filesystem::path& path)
    : folder_(std::filesystem::absolute(path).parent_path()) {
  try {
    read(readTextFile(path));
  } catch (const Error& failure) {
    throw Error(fmt::format("Cannot read the seeds '{}'. {}", path.string(), failure.what()));
  }
}

void SeedTable::read(std::string_view text) {
  const SeedSheet sheet = findSheet(text);
  const std::string_view axes = axesOf(sheet.columns);
  const std::string radiusUnit = checkUnits(sheet, axes);
  for (const CsvRow& row : sheet.rows) {
    try {
      const SeedCells cells(sheet.columns, row);
      const auto blank = [&](char axis) { return cells.text(std::string(1, axis)).empty(); };
      if (row.cells.size() > sheet.headings.size())
        throw Error("It has more cells than headings. Put numbers with a decimal comma in quotes.");
      std::string name = composedName(cells.text("image"));
      if (row.unclosed) throw Error("A quote is never closed.");
      if (std::ranges::all_of(axes, blank) || SeedHeading(name).name == "image")
        continue;  // A note, or the headings again.
      if (name.empty()) throw Error("It names no image. Repeat the name in every row.");
      std::ranges::replace(name, '\\', '/');
      while (name.size() > 1 && name.ends_with('/')) name.pop_back();
      if (cells.text("kind").empty()) checkKindIsRead(sheet, row);
      rows_[name].emplace_back(seedRow(cells, axes)).radiusUnit = radiusUnit;
    } catch (const Error& failure) {
      throw Error(fmt::format("Line {}: {}", row.line, failure.what()));
    }
  }
  if (rows_.empty()) throw Error("It holds no seeds.");
}

std::vector<std::string> SeedTable::namesOf(const std::filesystem::path& image) const {
  std::set<std::string> names;
  for (const std::filesystem::path& whole : {image, image.parent_path() / imageName(image)}) {
    const std::string relative = composedName(whole.lexically_relative(folder_.lexically_normal()));
    const std::string text = composedName(whole);
    names.insert({text, relative, "./" + relative});
    for (std::size_t slash = text.find('/'); slash != std::string::npos; slash = text.find('/', slash + 1))
      names.insert(text.substr(slash + 1));
  }
  std::erase_if(names, [this](const std::string& name) { return !rows_.contains(name); });
  if (const std::string folder = composedName(image.parent_path().filename());
      names.empty() && rows_.contains(folder))
    return {folder};
  return {names.begin(), names.end()};
}

std::vector<SeedTable::Row> SeedTable::rowsOf(const std::filesystem::path& image) const {
  std::vector<Row> rows;
  for (const std::string& name : namesOf(image)) rows.append_range(rows_.at(name));
  return rows;
}

Setup placeSeeds(const std::vector<SeedTable::Row>& rows, const Geometry& grid) {
  Setup setup;
  for (const SeedTable::Row& row : rows) {
    if (!row.hasK && !grid.is2d()) throw UsageError("Its seed has no k, and the image has several slices.");
    if (row.physical && !grid.orientationKnown)
      throw UsageError(
          "Its seed is in millimetres, and the image does not say where it lies. Give i, j and k.");
    if (row.radius && !row.radiusUnit.empty() && row.radiusUnit != grid.lengthUnit()) {
      throw UsageError(fmt::format("Its seed's radius is in {}, but lengths in this image are in {}.",
                                   row.radiusUnit, grid.lengthUnit()));
    }
    const Index centre = nearestVoxel(row.physical ? grid.toIndex({row.place}) : ContinuousIndex{row.place});
    (row.outside ? setup.outside : setup.seeds).push_back({centre, row.radius, row.label});
  }
  return setup;
}

}  // namespace isofront
