#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace isofront {

struct CsvRow {
  int line = 0;                    ///< Where it begins, from 1.
  std::vector<std::string> cells;  ///< Trimmed, and without the empty ones at the end.
  bool unclosed = false;           ///< Whether a quote took the rest of the text into a cell.
};

/// The rows of RFC 4180 text with LF line ends, but for the blank ones.
std::vector<CsvRow> parseCsv(std::string_view text, char separator);

}  // namespace isofront
