#include "core/base/parameters.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/text.h"

namespace isofront {

std::vector<std::string> Parameter::choiceList() const {
  return split(choices, '|');
}

std::string unitName(Unit unit, std::string_view lengthUnit) {
  switch (unit) {
    case Unit::Length:
      return std::string(lengthUnit);
    case Unit::Intensity:
      return "intensity";
    case Unit::IntensityPerLength:
      return fmt::format("intensity/{}", lengthUnit);
    case Unit::Voxels:
      return "voxels";
    case Unit::Percent:
      return "%";
    case Unit::None:
      break;
  }
  return {};
}

Parameters& Parameters::set(const Parameter& parameter, double value) {
  if (parameter.kind == ParameterKind::Choice) return set(parameter, fmt::format("{}", value));
  if (!(value >= parameter.minimum && value <= parameter.maximum)) {
    throw UsageError(fmt::format("{} must be between {:g} and {:g}, not {:g}.", parameter.name,
                                 parameter.minimum, parameter.maximum, value));
  }
  if (parameter.kind != ParameterKind::Number && value != std::round(value)) {
    throw UsageError(fmt::format("{} must be a whole number, not {:g}.", parameter.name, value));
  }
  values_[std::string(parameter.name)] = value;
  return *this;
}

Parameters& Parameters::set(const Parameter& parameter, std::string_view text) {
  if (parameter.kind != ParameterKind::Choice) return set(parameter, parseNumber(text, parameter.name));
  const auto choices = parameter.choiceList();
  if (!std::ranges::contains(choices, text)) {
    throw UsageError(
        fmt::format("{} must be one of {}, not '{}'.", parameter.name, fmt::join(choices, ", "), text));
  }
  values_[std::string(parameter.name)] = std::string(text);
  return *this;
}

Parameters& Parameters::unset(const Parameter& parameter) {
  values_.erase(std::string(parameter.name));
  return *this;
}

Parameters& Parameters::overrideWith(const Parameters& other) {
  for (const auto& [name, value] : other.values_) values_[name] = value;
  return *this;
}

bool Parameters::isSet(const Parameter& parameter) const {
  return values_.contains(parameter.name);
}

std::optional<double> Parameters::find(const Parameter& parameter) const {
  const auto found = values_.find(parameter.name);
  return found == values_.end() ? parameter.standard : std::get<double>(found->second);
}

double Parameters::number(const Parameter& parameter) const {
  if (const auto value = find(parameter)) return *value;
  throw UsageError(fmt::format("{} needs a value.", parameter.name));
}

bool Parameters::flag(const Parameter& parameter) const {
  return find(parameter).value_or(0) != 0;
}

std::string Parameters::choice(const Parameter& parameter) const {
  const auto found = values_.find(parameter.name);
  return found == values_.end() ? parameter.choiceList().front() : std::get<std::string>(found->second);
}

}  // namespace isofront
