#include "core/recipe/json_parts.h"

#include <fmt/format.h>

#include <algorithm>

namespace isofront {
namespace {

constexpr std::int64_t kMostAlongAxis = INT32_MAX;

const std::vector<std::string_view> kSceneValueNames{"own", "decibels", "stored", "plain"};

Json regionJson(const Region& region) {
  return {{"first", region.begin.values},
          {"last", {region.end[0] - 1, region.end[1] - 1, region.end[2] - 1}}};
}

Region regionFrom(const JsonField& field) {
  field.allowOnly({"first", "last"});
  const Index last = indexFrom(field.at("last"));
  return {indexFrom(field.at("first")), {last[0] + 1, last[1] + 1, last[2] + 1}};
}

Json seedsJson(const std::vector<Seed>& seeds) {
  Json list = Json::array();
  for (const Seed& seed : seeds) {
    Json& entry = list.emplace_back(Json{{"voxel", seed.centre.values}});
    if (seed.radius) entry["radius"] = *seed.radius;
    if (seed.label != 0) entry["label"] = seed.label;
  }
  return list;
}

std::vector<Seed> seedsFrom(const std::vector<JsonField>& list) {
  std::vector<Seed> seeds;
  for (const JsonField& entry : list) {
    entry.allowOnly({"voxel", "radius", "label"});
    Seed& seed = seeds.emplace_back(Seed{indexFrom(entry.at("voxel"))});
    if (const auto radius = entry.find("radius")) seed.radius = radius->number(1e-30, 1e30);
    if (const auto label = entry.find("label")) seed.label = static_cast<int>(label->whole(1, UINT16_MAX));
  }
  return seeds;
}

}  // namespace

Index indexFrom(const JsonField& field) {
  const std::vector<JsonField> parts = field.items();
  if (parts.size() != 3) field.fail("must hold the three indices I, J and K. K is 0 in a 2D image");
  Index index;
  for (int axis = 0; axis < 3; ++axis) index[axis] = parts[axis].whole(0, kMostAlongAxis);
  return index;
}

Json parametersJson(const Parameters& values, const ParameterList& declared) {
  Json object = Json::object();
  for (const Parameter* parameter : declared) {
    if (!values.isSet(*parameter)) continue;
    Json& value = object[std::string(parameter->name)];
    value = parameter->kind == ParameterKind::Choice ? Json(values.choice(*parameter))
            : parameter->kind == ParameterKind::Flag ? Json(values.flag(*parameter))
                                                     : Json(values.number(*parameter));
  }
  return object;
}

Parameters parametersFrom(const JsonField& field, const ParameterList& declared) {
  std::vector<std::string_view> names;
  Parameters values;
  for (const Parameter* parameter : declared) {
    names.push_back(parameter->name);
    const auto value = field.find(std::string(parameter->name));
    if (!value) continue;
    if (parameter->kind == ParameterKind::Choice) {
      values.set(*parameter, value->text());
    } else {
      values.set(*parameter, parameter->kind == ParameterKind::Flag ? static_cast<double>(value->flag())
                                                                    : value->number());
    }
  }
  field.allowOnly(names);
  return values;
}

Json chainJson(const FilterChain& chain) {
  Json list = Json::array();
  for (const FilterStep& step : chain)
    list.push_back({{"name", step.name},
                    {"parameters", parametersJson(step.parameters, findFilter(step.name).parameters)}});
  return list;
}

FilterChain chainFrom(const JsonField& field) {
  FilterChain chain;
  for (const JsonField& entry : field.items()) {
    entry.allowOnly({"name", "parameters"});
    const Filter& filter = findFilter(entry.at("name").text());
    const auto values = entry.find("parameters");
    chain.push_back(
        {std::string(filter.name), values ? parametersFrom(*values, filter.parameters) : Parameters()});
  }
  return chain;
}

void putSetup(const Setup& setup, Json& object) {
  if (!setup.seeds.empty()) object["seeds"] = seedsJson(setup.seeds);
  if (!setup.outside.empty()) object["outside"] = seedsJson(setup.outside);
  if (setup.box) object["box"] = regionJson(*setup.box);
}

Setup setupFrom(const JsonField& object) {
  Setup setup{seedsFrom(object.itemsAt("seeds")), seedsFrom(object.itemsAt("outside"))};
  if (const auto box = object.find("box")) setup.box = regionFrom(*box);
  return setup;
}

Json gridJson(const Geometry& grid) {
  return {{"size", grid.size},
          {"spacing", grid.spacing},
          {"origin", grid.origin.values},
          {"direction", grid.direction}};
}

Geometry gridFrom(const JsonField& field) {
  constexpr double kMostVoxels = 0x1p32;  // As for images.
  const Geometry grid{.size = indexFrom(field.at("size")).values,
                      .spacing = field.at("spacing").numbers<3>(),
                      .origin = {field.at("origin").numbers<3>()},
                      .direction = field.at("direction").numbers<9>()};
  double voxels = 1;
  for (const std::int64_t count : grid.size) voxels *= static_cast<double>(count);
  if (voxels < 1 || voxels > kMostVoxels || std::ranges::min(grid.spacing) <= 0)
    field.fail("is no possible grid");
  return grid;
}

Json choiceJson(const ReadOptions& choice) {
  Json object = Json::object();
  if (!choice.series.empty()) object["series"] = choice.series;
  if (choice.volume) object["volume"] = *choice.volume;
  if (choice.channel) object["channel"] = *choice.channel + 1;
  if (choice.suv) object["suv"] = true;
  if (!choice.band.empty()) object["band"] = choice.band;
  if (choice.units) object["units"] = std::string(unitsName(*choice.units));
  if (choice.sceneValues != SceneValues::Own)
    object["values"] = std::string(kSceneValueNames.at(static_cast<std::size_t>(choice.sceneValues)));
  if (choice.window) object["window"] = regionJson(*choice.window);
  if (choice.mostPixels > 0) object["most_pixels"] = choice.mostPixels;
  return object;
}

ReadOptions choiceFrom(const JsonField& field) {
  field.allowOnly({"series", "volume", "channel", "suv", "band", "units", "values", "window", "most_pixels"});
  ReadOptions choice;
  if (const auto series = field.find("series")) choice.series = series->text();
  if (const auto volume = field.find("volume")) choice.volume = volume->whole(0, kMostAlongAxis);
  if (const auto channel = field.find("channel")) choice.channel = channel->whole(1, kMostAlongAxis) - 1;
  if (const auto suv = field.find("suv")) choice.suv = suv->flag();
  if (const auto band = field.find("band")) choice.band = band->text();
  if (const auto units = field.find("units")) choice.units = unitsNamed(units->text());
  if (const auto values = field.find("values"))
    choice.sceneValues = static_cast<SceneValues>(values->choice(kSceneValueNames));
  if (const auto window = field.find("window")) choice.window = regionFrom(*window);
  if (const auto most = field.find("most_pixels")) choice.mostPixels = most->whole(1, std::int64_t{1} << 53);
  return choice;
}

std::string pathFrom(const std::filesystem::path& folder, const std::filesystem::path& path) {
  if (folder.empty()) return path.string();
  // The last name may be a link, whose target has no name or suffix to go by.
  return (std::filesystem::weakly_canonical(path.parent_path()) / path.filename())
      .lexically_proximate(folder)
      .string();
}

std::filesystem::path folderOf(const std::filesystem::path& file) {
  return std::filesystem::weakly_canonical(std::filesystem::absolute(file).parent_path());
}

}  // namespace isofront
