#pragma once

#include <fmt/format.h>

#include <cmath>
#include <string>
#include <utility>
#include <vector>

namespace isofront::bench {

/// A Markdown table that prints each row as it comes, and nothing if none does.
class Table {
 public:
  /// Pairs of a column's heading and its cell.
  using Row = std::vector<std::pair<std::string, std::string>>;

  Table(std::string title, std::string method) : title_(std::move(title)), method_(std::move(method)) {}

  void print(const Row& row) {
    std::string headings = "|", rule = "|", cells = "|";
    for (const auto& [heading, cell] : row) {
      headings += " " + heading + " |";
      rule += "---|";
      cells += " " + cell + " |";
    }
    if (!std::exchange(begun_, true))
      fmt::print("\n## {}\n\n{}\n\n{}\n{}\n", title_, method_, headings, rule);
    fmt::print("{}\n", cells);
    std::fflush(stdout);
  }

 private:
  std::string title_;
  std::string method_;
  bool begun_ = false;
};

/// NaN, for what was not measured, is a dash.
inline std::string figure(double value, int decimals, std::string_view unit = "") {
  return std::isnan(value) ? "–" : fmt::format("{:.{}f}{}", value, decimals, unit);
}

inline std::string duration(double seconds) {
  return seconds < 1 ? figure(1000 * seconds, seconds < 0.1 ? 2 : 0, " ms") : figure(seconds, 2, " s");
}

inline std::string ratio(double value) {
  return figure(value, value < 10 ? 2 : value < 100 ? 1 : 0, "×");
}

}  // namespace isofront::bench
