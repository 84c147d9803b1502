#include "core/io/labels/names.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.h"

namespace isofront {

std::string withoutCharacters(std::string name, std::string_view forbidden, char substitute) {
  const auto unfit = [&](char character) {
    return static_cast<unsigned char>(character) < ' ' || forbidden.contains(character);
  };
  std::ranges::replace_if(name, unfit, substitute);
  return name;
}

std::int32_t parseWhole(std::string_view text, std::int64_t lowest, std::int64_t highest,
                        std::string_view subject) {
  const auto value = wholeNumberIn(text);
  if (!value || *value < lowest || *value > highest) {
    throw Error(fmt::format("{} must be a whole number from {} to {}, not '{:.40}'.", subject, lowest,
                            highest, text));
  }
  return static_cast<std::int32_t>(*value);
}

LabelSet withDistinctValues(const Geometry& grid, std::vector<Label> labels, Warnings& warnings) {
  LabelSet set(grid);
  std::vector<Label> waiting;
  for (Label& label : labels) {
    if (label.style.value < 1 || set.find(label.style.value) != nullptr) {
      waiting.push_back(std::move(label));
    } else {
      set.put(std::move(label));
    }
  }
  std::vector<std::string> changes;
  for (Label& label : waiting) {
    const std::int32_t value = set.unusedValue();
    changes.push_back(fmt::format("'{}' is now {}", label.style.name, value));
    if (label.style == LabelStyle::standard(label.style.value)) label.style = LabelStyle::standard(value);
    label.style.value = value;
    set.put(std::move(label));
  }
  if (!changes.empty()) {
    warnings.push_back(
        fmt::format("Labels without a value of their own were given one: {}.", fmt::join(changes, ", ")));
  }
  return set;
}

}  // namespace isofront
