#include "core/filters/catalogue.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/filters/definitions.h"
#include "core/filters/radar/radar.h"

namespace isofront {

const std::vector<Filter>& allFilters() {
  static const std::vector<Filter> filters = {
      gaussianFilter(),   medianFilter(), diffusionFilter(),  dctFilter(),
      gradientFilter(),   sobelFilter(),  robertsFilter(),    kirschFilter(),
      laplacianFilter(),  cannyFilter(),  vesselnessFilter(), leeFilter(),
      refinedLeeFilter(), frostFilter(),  gammaMapFilter(),   decibelsFilter(),
  };
  return filters;
}

const Filter& findFilter(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Filter& filter : allFilters()) {
    if (filter.name == name) return filter;
    names.push_back(filter.name);
  }
  throw UsageError(fmt::format("There is no filter '{}'. Choose from: {}.", name, fmt::join(names, ", ")));
}

std::vector<std::string> filterNames() {
  std::vector<std::string> names;
  for (const Filter& filter : allFilters()) names.emplace_back(filter.name);
  return names;
}

FilterStep parseFilterStep(std::string_view text) {
  const std::size_t colon = text.find(':');
  const Filter& filter = findFilter(trim(text.substr(0, colon)));
  FilterStep step{std::string(filter.name)};
  if (colon == std::string_view::npos) return step;
  std::vector<std::string_view> names;
  for (const Parameter* parameter : filter.parameters) names.push_back(parameter->name);
  for (const std::string_view setting : split(text.substr(colon + 1), ',')) {
    const std::size_t equals = setting.find('=');
    const std::string_view name = trim(setting.substr(0, equals));
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
      throw UsageError(
          fmt::format("{} has no parameter '{}'. It takes: {}.", filter.name, name, fmt::join(names, ", ")));
    }
    const Parameter& parameter = *filter.parameters[found - names.begin()];
    if (step.parameters.isSet(parameter))
      throw UsageError(fmt::format("{} is given twice in '{}'.", name, text));
    if (equals == std::string_view::npos && parameter.kind != ParameterKind::Flag) {
      throw UsageError(fmt::format("{0} needs a value: write {0}=VALUE.", name));
    }
    step.parameters.set(parameter, equals == std::string_view::npos ? "1" : trim(setting.substr(equals + 1)));
  }
  return step;
}

DeviceImage applyFilter(Device& device, const DeviceImage& image, const FilterStep& step,
                        const Progress& progress, FilterStep* used) {
  FilterStep settled = step;
  DeviceImage result =
      findFilter(step.name).run({device, *Tuning::of(device), progress}, image, settled.parameters);
  if (used) *used = std::move(settled);
  return result;
}

DeviceImage applyChain(Device& device, const DeviceImage& image, const FilterChain& chain,
                       const Progress& progress, FilterChain* used) {
  for (const FilterStep& step : chain) findFilter(step.name);
  FilterChain settled = chain;
  DeviceImage result = image;
  const double share = 1 / static_cast<double>(std::max<std::size_t>(chain.size(), 1));
  double done = 0;
  for (FilterStep& step : settled) {
    result = applyFilter(device, result, step, progress.stage(done, done + share), &step);
    done += share;
  }
  if (used) *used = std::move(settled);
  return result;
}

Size chainMargin(const Geometry& geometry, const FilterChain& chain) {
  Size total{};
  for (const FilterStep& step : chain) {
    const Size margin = findFilter(step.name).margin(geometry, step.parameters);
    for (int axis = 0; axis < 3; ++axis) total[axis] += margin[axis];
  }
  return total;
}

double settle(Parameters& parameters, const Parameter& parameter, const std::function<double()>& choose) {
  if (!parameters.find(parameter)) {
    const double value = choose();
    parameters.set(parameter,
                   value > parameter.minimum ? std::min(value, parameter.maximum) : parameter.minimum);
  }
  return parameters.number(parameter);
}

}  // namespace isofront
