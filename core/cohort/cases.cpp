#include "core/cohort/cases.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "core/cohort/mask_names.h"
#include "core/cohort/near_misses.h"
#include "core/image/companion.h"
#include "core/io/files/compression.h"
#include "core/io/labels/label_files.h"
#include "core/levelset/settings.h"
#include "core/recipe/json_parts.h"

namespace isofront {
namespace {

std::string rowsText(const std::vector<SeedTable::Row>& rows) {
  std::string text;
  for (const SeedTable::Row& row : rows) {
    text += fmt::format("\n{} {} {} {} {}", fmt::join(row.place, " "), row.physical, row.outside,
                        row.radius.value_or(-1), row.label);
  }
  return text;
}

void assignSeeds(std::vector<Case>& cases, const SeedTable& table) {
  std::map<std::string, const Case*> claimed;
  for (Case& one : cases) {
    for (const std::string& name : table.namesOf(one.image)) {
      if (const auto [other, fresh] = claimed.emplace(name, &one); !fresh)
        throw UsageError(sharedSeedsComplaint(name, other->second->image, one.image));
      one.seedClaims.push_back(fmt::format("{:08x} {}", textChecksum(rowsText(table.rows().at(name))), name));
    }
    one.seeds = table.rowsOf(one.image);
  }
  const NearMisses misses(table, claimed | std::views::keys | std::ranges::to<std::set>());
  for (Case& one : cases) {
    one.problem = misses.describe(one.image);
    if (table.namesOf(one.image).empty())
      one.problem = "No row of the seeds names it." + (one.problem.empty() ? "" : " " + one.problem);
  }
}

std::int64_t taskOf(const Case& one, std::int64_t recipe) {
  return textChecksum(fmt::format("{}\n{}\n{}\n{}\n{}\n{}{}", recipe, one.start, one.barrier, one.map,
                                  one.layer, one.seeds.has_value(),
                                  one.seeds.transform(rowsText).value_or("")));
}

/// Each once, without the masks of earlier runs.
Paths imagesOf(const Cohort& cohort, const CaseRecords& records, Warnings& warnings) {
  Paths images;
  std::set<std::filesystem::path> seen;
  for (const std::filesystem::path& given : cohort.images) {
    const std::filesystem::path image = wholePath(given);
    if (seen.insert(image).second && !records.isMask(image)) images.push_back(image);
  }
  if (images.size() < seen.size()) {
    warnings.push_back(
        fmt::format("Files left out as masks of an earlier run: {}.", seen.size() - images.size()));
  }
  return images;
}

/// Only reading tells of further files, such as a header's voxels.
void noteRead(CaseInput& input, const ImageSource& source, const Warnings& warnings) {
  for (const std::filesystem::path& file : source.files) input.stamps.add(file);
  input.files.append_range(source.files);
  input.warnings.append_range(warnings);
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
    input_.stamps.add(own);
    const LoadedLabels loaded = readLabels(own, {.image = &input_.source, .progress = progress_});
    noteRead(input_, loaded.source, loaded.warnings);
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
    input_.stamps.add(file.path);
    const LoadedImage loaded = readImage(file.path, file.choice);
    noteRead(input_, loaded.source, loaded.warnings);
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

  CaseInput& input_;
  bool original_;
  const Progress& progress_;
};

}  // namespace

std::string sharedSeedsComplaint(const std::string& name, const std::filesystem::path& one,
                                 const std::filesystem::path& other) {
  return fmt::format("'{}' in the seeds names both '{}' and '{}'. Give more of its path.", name, one.string(),
                     other.string());
}

std::vector<Case> planCases(const Cohort& cohort, Warnings& warnings) {
  if (cohort.recipe.setup.seeds.empty() && cohort.recipe.start.insideCount() == 0 && cohort.seeds.empty() &&
      cohort.start.empty())
    throw UsageError("The recipe has no seeds. Give --seeds CSV or --start PATTERN.");
  if (!cohort.map.empty() && setting::resolved(cohort.recipe.parameters).choice(setting::kModel) != "map")
    throw UsageError("--map needs a recipe with the map model.");
  const CaseRecords records(cohort.folder);
  const Paths images = imagesOf(cohort, records, warnings);
  std::vector<Case> cases;
  for (const std::string& mask : maskNames(images, cohort.name, records)) {
    const std::filesystem::path& image = images[cases.size()];
    const auto own = [&](const std::string& pattern) { return filledPattern(pattern, image); };
    cases.push_back(
        {image, mask, {}, own(cohort.start), own(cohort.barrier), own(cohort.map), own(cohort.layer)});
  }
  if (!cohort.seeds.empty()) assignSeeds(cases, SeedTable(cohort.seeds));
  const std::int64_t checksum = textChecksum(recipeText(cohort.recipe));
  // The letter keeps a spreadsheet from taking it for a number.
  const std::string recipe =
      fmt::format("r{:08x}", textChecksum(recipeText(cohort.recipe, folderOf(cohort.folder / kSummaryName))));
  for (Case& one : cases) {
    one.task = taskOf(one, checksum);
    one.recipe = recipe;
  }
  return cases;
}

CaseInput readCase(const Recipe& recipe, const Case& one, const Progress& progress) {
  ReadOptions options = recipe.input;
  options.progress = progress;
  CaseInput input;
  input.stamps.add(one.image);
  const LoadedImage loaded = readImage(one.image, options);
  noteRead(input, loaded.source, loaded.warnings);
  const Geometry grid = loaded.image.geometry();
  input.image = loaded.image;
  input.source = loaded.source;
  input.setup = one.seeds ? placeSeeds(*one.seeds, grid) : recipe.setup;
  const auto& seeds = input.setup.seeds;
  if (!recipe.parameters.flag(setting::kCompete) &&
      std::ranges::adjacent_find(seeds, std::not_equal_to(), &Seed::label) != seeds.end()) {
    input.warnings.emplace_back(
        "Its seeds have different labels, but make one mask. To keep them apart, set compete in the recipe.");
  }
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
