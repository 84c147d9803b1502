#include "core/cohort/cases.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/image/companion.h"
#include "core/io/files/compression.h"
#include "core/io/files/file_names.h"
#include "core/io/labels/label_files.h"
#include "core/levelset/settings.h"
#include "core/recipe/command_text.h"

namespace isofront {
namespace {

std::string filledPattern(const std::string& pattern, const std::filesystem::path& image) {
  try {
    return fmt::format(fmt::runtime(pattern), fmt::arg("name", imageName(image)),
                       fmt::arg("folder", image.parent_path().filename().string()),
                       fmt::arg("dir", image.parent_path().string()));
  } catch (const fmt::format_error&) {
    throw UsageError(
        fmt::format("The pattern '{}' may hold only {{name}}, {{folder}} and {{dir}}.", pattern));
  }
}

/// Returns why the names will not do, or nothing.
std::string nameMasks(std::vector<Case>& cases, const std::string& pattern, bool addSuffix) {
  std::map<std::string, const Case*> named;
  for (Case& one : cases) {
    one.mask = filledPattern(pattern, one.image) + (addSuffix ? maskSuffixFor(one.image) : "");
    requireSuffix(one.mask, {".nii.gz", ".nii", ".nrrd", ".mha", ".tif", ".tiff", ".png"});
    if (one.mask.contains('/')) return "--name takes the name of a file, without a folder.";
    if (const auto [other, fresh] = named.emplace(one.mask, &one); !fresh) {
      return fmt::format(
          "'{}' and '{}' would both get the mask {}. Give --name, or run them into two folders.",
          other->second->image.string(), one.image.string(), one.mask);
    }
  }
  return {};
}

void assignSeeds(std::vector<Case>& cases, const SeedTable& table) {
  std::map<std::string, const Case*> claimed;
  for (Case& one : cases) {
    for (const std::string& name : table.namesOf(one.image)) {
      if (const auto [other, fresh] = claimed.emplace(name, &one); !fresh) {
        throw UsageError(fmt::format("'{}' in the seeds names both '{}' and '{}'. Give more of its path.",
                                     name, other->second->image.string(), one.image.string()));
      }
    }
    one.seeds = table.rowsOf(one.image);
  }
}

std::uint32_t taskOf(const Case& one, std::uint32_t recipe) {
  std::string text = fmt::format("{}\n{}\n{}\n{}\n{}\n{}", recipe, one.start, one.barrier, one.map, one.layer,
                                 one.seeds.has_value());
  for (const SeedTable::Row& row : one.seeds.value_or(std::vector<SeedTable::Row>())) {
    text += fmt::format("\n{} {} {} {} {}", fmt::join(row.place, " "), row.physical, row.outside,
                        row.radius.value_or(-1), row.label);
  }
  return checksumOf(std::as_bytes(std::span(text)));
}

/// Reads what belongs with an image: its own file, else the recipe's if this is its original.
class CompanionReader {
 public:
  CompanionReader(CaseInput& input, bool original, const Progress& progress)
      : input_(input), original_(original), progress_(progress) {}

  Mask mask(std::string_view what, const std::string& own, const SparseMask& recipes) {
    if (own == "none" || (own.empty() && recipes.insideCount() == 0)) return {};
    if (own.empty()) {
      requireOriginal(what);
      return recipes.withGeometry(input_.source.grid).toMask();
    }
    const LoadedLabels loaded = readLabels(own, {.image = &input_.source, .progress = progress_});
    note(loaded.source, loaded.warnings);
    return loaded.labels.allVoxels().toMask();
  }

  Image image(std::string_view what, const std::string& own, const std::optional<ImageChoice>& recipes) {
    if (own == "none" || (own.empty() && !recipes)) return {};
    ImageChoice file = recipes.value_or(ImageChoice());
    if (own.empty()) {
      requireOriginal(what);
    } else {
      file.path = own;
      file.choice.series.clear();
    }
    if (what == "map") file.choice.sceneValues = SceneValues::Plain;
    file.choice.progress = progress_;
    file.choice.onto = &input_.source;
    const LoadedImage loaded = readImage(file.path, file.choice);
    note(loaded.source, loaded.warnings);
    return resampledTo(loaded.image, input_.source.grid, file.path.string());
  }

 private:
  void requireOriginal(std::string_view what) const {
    if (original_) return;
    throw Error(
        fmt::format("The recipe's {0} belongs to the image that it was made on. Name each image's own "
                    "with --{0} PATTERN, or leave it out with --{0} none.",
                    what));
  }
  void note(const ImageSource& source, const Warnings& warnings) {
    input_.files.append_range(source.files);
    input_.warnings.append_range(warnings);
  }

  CaseInput& input_;
  bool original_;
  const Progress& progress_;
};

}  // namespace

std::vector<Case> planCases(const Cohort& cohort) {
  if (cohort.recipe.setup.seeds.empty() && cohort.recipe.start.insideCount() == 0 && cohort.seeds.empty() &&
      cohort.start.empty())
    throw UsageError("The recipe has no seeds. Give --seeds CSV or --start PATTERN.");
  if (!cohort.map.empty() && setting::resolved(cohort.recipe.parameters).choice(setting::kModel) != "map")
    throw UsageError("--map needs a recipe with the map model.");
  std::vector<Case> cases;
  std::set<std::filesystem::path> seen;
  for (const std::filesystem::path& given : cohort.images) {
    // A link before ".." must be followed, but the names of links are those that the user knows.
    const bool climbs = std::ranges::count(given, "..") > 0;
    const auto whole = std::filesystem::absolute(given.empty() ? "." : given);
    auto image = climbs ? std::filesystem::weakly_canonical(whole.parent_path()) / whole.filename() : whole;
    image = image.lexically_normal();
    if (!image.has_filename()) image = image.parent_path();
    if (!seen.insert(image).second) continue;
    const auto own = [&](const std::string& pattern) { return filledPattern(pattern, image); };
    cases.push_back(
        {image, {}, {}, own(cohort.start), own(cohort.barrier), own(cohort.map), own(cohort.layer)});
  }
  std::string problem =
      nameMasks(cases, cohort.name.empty() ? "{name}_mask" : cohort.name, cohort.name.empty());
  if (!problem.empty() && cohort.name.empty()) problem = nameMasks(cases, "{folder}_{name}_mask", true);
  if (!problem.empty()) throw UsageError(problem);
  if (!cohort.seeds.empty()) assignSeeds(cases, SeedTable(cohort.seeds));
  const std::string recipe = recipeText(cohort.recipe);
  const std::uint32_t checksum = checksumOf(std::as_bytes(std::span(recipe)));
  for (Case& one : cases) one.task = taskOf(one, checksum);
  return cases;
}

CaseInput readCase(const Recipe& recipe, const Case& one, const Progress& progress) {
  if (one.seeds && one.seeds->empty()) throw Error("No row of the seeds names it.");
  ReadOptions options = recipe.input;
  options.progress = progress;
  LoadedImage loaded = readImage(one.image, options);
  const Geometry grid = loaded.image.geometry();
  CaseInput input{loaded.image, loaded.source, one.seeds ? placeSeeds(*one.seeds, grid) : recipe.setup,
                  loaded.source.files, std::move(loaded.warnings)};
  const bool sameGrid = recipe.original && recipe.original->grid.sameGrid(grid);
  if (recipe.original && !sameGrid && !one.seeds && (!recipe.setup.seeds.empty() || recipe.setup.box))
    input.warnings.emplace_back(
        "The recipe's seeds were placed on another grid, and are used by their indices.");
  CompanionReader reader(input, sameGrid && recipe.original->checksum == checksumOf(loaded.image.bytes()),
                         progress);
  input.setup.start = reader.mask("start", one.start, recipe.start);
  input.setup.barrier = reader.mask("barrier", one.barrier, recipe.barrier);
  input.setup.map = reader.image("map", one.map, recipe.map);
  if (const Image layer = reader.image("layer", one.layer, recipe.layer); !layer.empty()) input.image = layer;
  checkSetup(input.setup, grid);
  return input;
}

}  // namespace isofront
