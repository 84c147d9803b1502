#include "core/cohort/csv.h"

#include "core/base/text.h"

namespace isofront {

std::vector<CsvRow> parseCsv(std::string_view text, char separator) {
  std::vector<CsvRow> rows;
  int line = 1;
  CsvRow row{line};
  std::string cell;
  bool quoted = false;
  for (std::size_t place = 0; place <= text.size(); ++place) {
    const bool last = place == text.size();
    const char character = last ? '\n' : text[place];
    if (character == '\n') ++line;
    if (character == '"' && quoted && text.substr(place + 1).starts_with('"')) {
      cell += text[place++];
    } else if (character == '"' && (quoted || trim(cell).empty())) {
      quoted = !quoted;
    } else if ((quoted && !last) || (character != separator && character != '\n')) {
      cell += character;
    } else {
      row.cells.emplace_back(trim(cell));
      cell.clear();
      if (character != '\n') continue;
      while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
      if (!row.cells.empty()) rows.push_back(std::move(row));
      row = {line};
    }
  }
  if (quoted && !rows.empty()) rows.back().unclosed = true;
  return rows;
}

}  // namespace isofront
