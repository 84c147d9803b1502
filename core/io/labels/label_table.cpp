#include "core/io/labels/label_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "core/base/text.h"
#include "core/io/files/safe_write.h"
#include "core/io/files/text_file.h"
#include "core/io/labels/names.h"

namespace isofront {
namespace {

using Words = std::vector<std::string>;

Colour colourFrom(const Words& words, std::size_t first) {
  Colour colour{};
  for (std::size_t channel = 0; channel < 3; ++channel)
    colour[channel] = parseWhole(words[first + channel], 0, 255, "A colour");
  return colour;
}

std::int32_t valueFrom(const Words& words) {
  return parseWhole(words[0], 0, std::numeric_limits<std::int32_t>::max(), "A label's value");
}

/// index R G B A visible mesh "name"
LabelStyle snapRow(Words numbers, std::string_view quotedName) {
  const std::size_t close = quotedName.rfind('"');
  if (close == 0) throw Error("The name has no closing quotation mark.");
  std::replace(numbers[4].begin(), numbers[4].end(), ',', '.');
  const double opacity = parseNumber(numbers[4], "The opacity");
  if (opacity < 0 || opacity > 1) throw Error("The opacity must be from 0 to 1.");
  return {.value = valueFrom(numbers),
          .name = std::string(quotedName.substr(1, close - 1)),
          .colour = colourFrom(numbers, 1),
          .opacity = opacity,
          .visible = parseWhole(numbers[5], 0, 1, "The visibility") == 1};
}

/// index name R G B A, where an underscore in the name stands for a space.
LabelStyle slicerRow(const Words& words) {
  const std::size_t colour = words.size() - 4;
  std::string name = fmt::format("{}", fmt::join(words.begin() + 1, words.end() - 4, " "));
  if (name.size() > 1 && name.front() == name.back() && (name[0] == '"' || name[0] == '\''))
    name = name.substr(1, name.size() - 2);
  return {.value = valueFrom(words),
          .name = withoutCharacters(name, "_", ' '),
          .colour = colourFrom(words, colour),
          .opacity = parseWhole(words.back(), 0, 255, "The opacity") / 255.0};
}

LabelStyle tableRow(std::string_view line) {
  const std::size_t quote = std::min(line.find('"'), line.size());
  const Words beforeQuote = wordsOf(line.substr(0, quote));
  if (quote < line.size() && beforeQuote.size() == 7) return snapRow(beforeQuote, line.substr(quote));
  const std::size_t letter = line.find_first_not_of("0123456789., \t");
  const bool numbersOnly = letter == std::string_view::npos;
  // A spreadsheet drops the quotation marks of an ITK-SNAP row, and keeps its name in the eighth cell.
  if (const Words cells = split(line, '\t'); cells.size() == 8 && !numbersOnly && letter > line.rfind('\t'))
    return snapRow(cells, '"' + cells[7] + '"');
  const Words words = wordsOf(line.substr(0, line.find(" #")));
  // An ITK-SNAP row that has lost its name is all numbers, which must not pass for a Slicer row.
  if (words.size() == 6 || (words.size() > 6 && !numbersOnly)) return slicerRow(words);
  throw Error(
      R"(A row must be 'index R G B A visible mesh "name"' (ITK-SNAP) or 'index name R G B A' (Slicer).)");
}

LabelTable parseTable(const std::string& text) {
  std::map<std::int32_t, LabelStyle> rows;
  std::size_t number = 0;
  for (const std::string& untrimmed : split(text, '\n')) {
    ++number;
    const std::string_view line = trim(untrimmed);
    if (line.empty() || line[0] == '#' || line.starts_with("\"#")) continue;
    try {
      const LabelStyle style = tableRow(line);
      if (rows.try_emplace(style.value, style).first->second != style)
        throw Error(fmt::format("Label {} is described twice.", style.value));
    } catch (const Error& error) {
      throw Error(fmt::format("Line {}: {}", number, error.what()));
    }
  }
  if (rows.empty()) throw Error("It holds no rows.");
  rows.erase(0);
  // FreeSurfer's tables have Slicer's form, but 0 in the last column throughout.
  const bool allClear = std::ranges::all_of(rows, [](const auto& row) { return row.second.opacity == 0; });
  LabelTable table;
  for (auto& row : rows) {
    if (allClear) row.second.opacity = 1;
    table.push_back(std::move(row.second));
  }
  return table;
}

std::string snapText(const LabelTable& table) {
  // ITK-SNAP recognises the file by its second line.
  std::string text =
      "#\n# ITK-SnAP Label Description File\n# index R G B A visible mesh \"name\"\n0 0 0 0 0 0 0 \"Clear "
      "Label\"\n";
  for (const LabelStyle& style : table) {
    text += fmt::format("{0} {1} {2:.4g} {3:d} {3:d} \"{4}\"\n", style.value, fmt::join(style.colour, " "),
                        style.opacity, style.visible,
                        withoutCharacters(withoutCharacters(style.name, "", ' '), "\"", '\''));
  }
  return text;
}

std::string slicerText(const LabelTable& table) {
  std::string text = "# Color table file\n# index name R G B A\n0 Background 0 0 0 0\n";
  for (const LabelStyle& style : table) {
    text += fmt::format("{} {} {} {}\n", style.value,
                        style.name.empty() ? "_" : withoutCharacters(style.name, " \"#", '_'),
                        fmt::join(style.colour, " "), std::lround(255 * style.opacity));
  }
  return text;
}

}  // namespace

LabelTable readLabelTable(const std::filesystem::path& path) {
  try {
    return parseTable(readTextFile(path));
  } catch (const Error& error) {
    throw Error(fmt::format("Cannot read the label table '{}'. {}", path.string(), error.what()));
  }
}

const std::vector<std::string>& labelTableSuffixes() {
  static const std::vector<std::string> kSuffixes{".label", ".txt", ".ctbl"};
  return kSuffixes;
}

Warnings writeLabelTable(const std::filesystem::path& target, const LabelTable& table) {
  const std::string text =
      requireSuffix(target, labelTableSuffixes()) == ".ctbl" ? slicerText(table) : snapText(table);
  std::map<std::int32_t, std::string> spelt;
  for (const LabelStyle& style : parseTable(text)) spelt[style.value] = style.name;
  std::vector<std::string> changes;
  for (const LabelStyle& style : table) {
    if (spelt[style.value] != style.name)
      changes.push_back(fmt::format("'{}' as '{}'", style.name, spelt[style.value]));
  }
  writeSafely(target, text);
  if (changes.empty()) return {};
  return {fmt::format("The table cannot spell every name. It will read {}.", fmt::join(changes, ", "))};
}

LabelTable tableOf(const LabelSet& labels) {
  LabelTable table;
  for (const Label& label : labels.labels()) table.push_back(label.style);
  return table;
}

void applyTable(const LabelTable& table, LabelSet& labels) {
  for (LabelStyle style : table) {
    const Label* label = labels.find(style.value);
    if (label == nullptr) continue;
    style.locked = label->style.locked;
    labels.setStyle(style);
  }
}

}  // namespace isofront
