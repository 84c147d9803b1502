#include "core/project/recipes.h"

#include <fmt/format.h>

#include "core/document/saving.h"
#include "core/io/medical/scenes/scene_source.h"
#include "core/project/snapshot.h"
#include "core/recipe/command_text.h"

namespace isofront {
namespace {

/// The window takes the first volume unless told, and the command line would warn of that.
ReadOptions explicitChoice(const Scan& scan) {
  ReadOptions choice = scan.choice;
  choice.series = scan.source.dicom ? scan.source.dicom->seriesUid : "";
  choice.volume = scan.source.volumes > 1 ? std::optional(choice.volume.value_or(0)) : std::nullopt;
  if (!scan.source.scene) choice.sceneValues = SceneValues::Own;
  if (!scan.source.scene || scan.source.scene->step == 1) choice.mostPixels = 0;
  return choice;
}

Recipe recipeOf(const Session& session) {
  const Segmenter& segmenter = session.segmenter;
  const Scan& scan = *session.document.scan();
  Recipe recipe{.input = explicitChoice(scan),
                .parameters = segmenter.solverParameters(),
                .setup = segmenter.setup(),
                .original = {{scan.image.geometry(), scan.checksum}},
                .start = segmenter.marks().start};
  recipe.input.series.clear();  // No other image has it.
  if (const auto& fed = session.filtering.fed()) recipe.filters = fed->chain;
  if (const Layer* layer = session.layers.driver(); layer && !layer->scan->path.empty())
    recipe.layer = {layer->scan->path, explicitChoice(*layer->scan)};
  if (const auto& map = segmenter.map(); map && recipe.parameters.choice(setting::kModel) == "map")
    recipe.map = {map->path, explicitChoice(*map)};
  return recipe;
}

}  // namespace

RecipeKeeper::RecipeKeeper(Session& session) : session_(session) {
  const auto forget = [this] {
    recipe_.reset();
    scan_.reset();
    changed();
  };
  connections_ = {session.began.connect(forget), session.document.scanChanged.connect(forget),
                  session.segmenter.changed.connect([this] { follow(); })};
}

void RecipeKeeper::follow() {
  const Segmenter& segmenter = session_.segmenter;
  if (!segmenter.seeded() || !session_.document.isOpen()) return;
  const bool first = !recipe_;
  recipe_ = recipeOf(session_);
  scan_ = session_.document.scan();
  marks_ = segmenter.marks();
  chosen_ = segmenter.parameters();
  steering_.clear();
  if (hasSteeredFront(segmenter)) {
    steering_.emplace_back(
        "It omits the changes, pauses and rewinds made while the front moved: it runs from the seeds with "
        "the last settings, until the front settles. Live mode shows what that gives.");
  }
  if (const Layer* layer = session_.layers.driver(); layer && !recipe_->layer)
    steering_.push_back(fmt::format("It omits the layer {}, which no file holds.", layer->name));
  if (recipe_->input.mostPixels > 0)
    steering_.emplace_back("It segments an overview of the scene, as the window does, and not every pixel.");
  if (first) changed();
}

Warnings RecipeKeeper::omissions() const {
  Warnings omitted = steering_;
  if (session_.document.hasLabelledVoxels())
    omitted.emplace_back(
        "It gives the latest front only, and omits the labels and all manual edits. A project keeps those.");
  return omitted;
}

std::function<Recipe()> RecipeKeeper::wholeRecipe() const {
  if (!recipe_) throw UsageError("There is no recipe yet. Place a seed first.");
  return [recipe = *recipe_, marks = marks_] {
    Recipe whole = recipe;
    whole.barrier = unionOf(marks.barrier, marks.locked);
    return whole;
  };
}

void RecipeKeeper::save(const std::filesystem::path& target) {
  startSaving(session_, target, "the recipe",
              [target, recipe = wholeRecipe(), omitted = omissions()](const Progress&) {
                writeRecipe(target, recipe());
                return omitted;
              });
}

void RecipeKeeper::makeCommand(std::function<void(const std::string&)> made) {
  const auto work = [this, receiver = std::move(made), recipe = wholeRecipe(), omitted = omissions(),
                     scan = scan_](const Progress&) {
    return [this, receiver, omitted, command = commandText(recipe(), scan->path, scan->source)] {
      receiver(command);
      session_.report("The command is on the clipboard.", omitted);
    };
  };
  session_.jobs.start("Copying", work);
}

void RecipeKeeper::apply(const std::filesystem::path& path) {
  const auto work = [this, path, scan = session_.document.scan()](const Progress& progress) {
    const Recipe recipe = readRecipe(path);
    Filtering::Result fed;
    if (!recipe.filters.empty())
      session_.compute.runAndWait(
          [&](Device& device) { fed = filterWhole(device, *scan, recipe.filters, progress); });
    return [this, path, scan, recipe, fed] {
      if (scan != session_.document.scan()) return;
      const bool seeds = !recipe.setup.seeds.empty() && recipe.original &&
                         recipe.original->grid.sameGrid(scan->image.geometry());
      session_.filtering.setChain(recipe.filters);
      fed ? session_.filtering.feed(fed) : session_.filtering.stopFeeding();
      session_.segmenter.setParameters(setting::resolved(Parameters(recipe.parameters).unset(kSarUnits)));
      if (seeds) session_.segmenter.setSetup(recipe.setup);
      Warnings warnings;
      if (recipe.layer || recipe.map || recipe.start.insideCount() > 0 || recipe.barrier.insideCount() > 0)
        warnings.emplace_back("The recipe's layer, map, start and barriers were not taken.");
      session_.report(
          fmt::format("Took the settings{} of {}.", seeds ? " and seeds" : "", path.filename().string()),
          warnings);
    };
  };
  session_.jobs.start("Reading " + path.filename().string(), work);
}

}  // namespace isofront
