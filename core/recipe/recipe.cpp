#include "core/recipe/recipe.h"

#include <fmt/format.h>

#include <iostream>

#include "core/io/files/text_file.h"
#include "core/levelset/settings.h"
#include "core/recipe/json_parts.h"
#include "core/recipe/voxel_runs.h"

namespace isofront {
namespace {

constexpr int kMostRecipeMegabytes = 256;

Json originalJson(const Recipe& recipe, const Recipe::Original& original,
                  const std::filesystem::path& folder) {
  Json object{{"grid", gridJson(original.grid)}, {"checksum", original.checksum}};
  for (const auto& [key, file] : {std::pair("layer", &recipe.layer), {"map", &recipe.map}}) {
    if (const auto& image = *file)
      object[key] = {{"path", pathFrom(folder, image->path)}, {"input", choiceJson(image->choice)}};
  }
  for (const auto& [key, voxels] : {std::pair("start", &recipe.start), {"barrier", &recipe.barrier}}) {
    if (voxels->insideCount() > 0) object[key] = runsText(*voxels);
  }
  return object;
}

void takeOriginal(const JsonField& field, const std::filesystem::path& folder, Recipe& recipe) {
  field.allowOnly({"grid", "checksum", "layer", "map", "start", "barrier"});
  const Geometry grid = gridFrom(field.at("grid"));
  recipe.original = {grid, static_cast<std::uint32_t>(field.at("checksum").whole(0, UINT32_MAX))};
  for (const auto& [key, file] : {std::pair("layer", &recipe.layer), {"map", &recipe.map}}) {
    if (const auto entry = field.find(key))
      *file = {(folder / entry->at("path").text()).lexically_normal(), choiceFrom(entry->at("input"))};
  }
  for (const auto& [key, voxels] : {std::pair("start", &recipe.start), {"barrier", &recipe.barrier}}) {
    if (const auto runs = field.find(key)) *voxels = parseRuns(runs->text(), grid);
  }
}

Recipe recipeFrom(const JsonField& file, const std::filesystem::path& folder) {
  checkFormatHeader(file, "recipe", Recipe::kVersion);
  file.allowOnly(
      {"format", "version", "input", "filters", "parameters", "seeds", "outside", "box", "original"});
  file.refuseNulls();
  Recipe recipe{.setup = setupFrom(file)};
  if (const auto input = file.find("input")) recipe.input = choiceFrom(*input);
  if (const auto filters = file.find("filters")) recipe.filters = chainFrom(*filters);
  if (const auto values = file.find("parameters"))
    recipe.parameters = parametersFrom(*values, setting::all());
  if (const auto original = file.find("original")) takeOriginal(*original, folder, recipe);

  const std::string model = setting::resolved(recipe.parameters).choice(setting::kModel);
  ParameterList acting = setting::ofModel(model);
  acting.insert(acting.end(), {&setting::kModel, &setting::kPreset, &kSarUnits});
  for (const Parameter* parameter : setting::all()) {
    if (recipe.parameters.isSet(*parameter) && !std::ranges::contains(acting, parameter))
      throw Error(fmt::format("\"{}\" does not act on the {} model. Leave it out.", parameter->name, model));
  }
  return recipe;
}

}  // namespace

std::string recipeText(const Recipe& recipe, const std::filesystem::path& folder) {
  Json file = formatHeader("recipe", Recipe::kVersion);
  if (Json input = choiceJson(recipe.input); !input.empty()) file["input"] = std::move(input);
  if (!recipe.filters.empty()) file["filters"] = chainJson(recipe.filters);
  file["parameters"] = parametersJson(recipe.parameters, setting::all());
  putSetup(recipe.setup, file);
  if (recipe.original) file["original"] = originalJson(recipe, *recipe.original, folder);
  return jsonText(file);
}

Recipe readRecipe(const std::filesystem::path& path) {
  try {
    const std::string text = path == "-"
                                 ? decodeText(std::string(std::istreambuf_iterator<char>(std::cin), {}))
                                 : readTextFile(path, kMostRecipeMegabytes);
    return recipeFrom(JsonField(parseJson(text)), folderOf(path));
  } catch (const Error& failure) {
    throw Error(fmt::format("Cannot read the recipe '{}'. {}", path.string(), failure.what()));
  }
}

void writeRecipe(const std::filesystem::path& target, const Recipe& recipe) {
  writeSafely(target, recipeText(recipe, folderOf(target)));
}

}  // namespace isofront
