#include <fmt/format.h>

#include "app/cli/input.h"
#include "app/cli/terminal.h"
#include "core/cohort/cohort.h"
#include "core/io/files/file_names.h"

namespace isofront::cli {
namespace {

constexpr Parameter kOverwrite{.name = "overwrite",
                               .label = "Overwrite",
                               .kind = ParameterKind::Flag,
                               .minimum = 0,
                               .maximum = 1,
                               .standard = 0,
                               .help = "Segment every image again, and replace even masks that were edited."};

Recipe recipeAt(const std::string& path) {
  try {
    return readRecipe(path);
  } catch (const Error& failure) {
    if (path == "-" || suffixOf(path) == ".json") throw;
    throw Error(
        fmt::format("{} If it is an image: the recipe comes first, then the images.", failure.what()));
  }
}

Cohort cohortOf(const Invocation& invocation) {
  const auto option = [&](const char* name) { return invocation.find(name).value_or(""); };
  const auto& images = invocation.all("IMAGE");
  Cohort cohort{recipeAt(invocation.text("RECIPE")),
                {images.begin(), images.end()},
                invocation.text("-o,--output"),
                option("--seeds"),
                option("--start"),
                option("--barrier"),
                option("--map"),
                option("--layer"),
                option("--name"),
                invocation.parameters.flag(kOverwrite)};
  const ReadOptions given = inputOptions(invocation);
  ReadOptions& input = cohort.recipe.input;
  if (!given.series.empty()) input.series = given.series;
  if (given.volume) input.volume = given.volume;
  if (!given.band.empty()) {
    input.band = given.band;
    input.channel.reset();
  }
  if (given.units) input.units = given.units;
  input.suv = input.suv || given.suv;
  return cohort;
}

Report runRecipe(Invocation& invocation) {
  const Cohort cohort = cohortOf(invocation);
  if (!cohort.seeds.empty() && (cohort.recipe.setup.box || !cohort.recipe.setup.outside.empty()))
    invocation.warn({"--seeds takes the place of the recipe's box and outside seeds too."});
  invocation.openDeviceEarly();
  Report errors = Report::array();
  int done = 0;
  int skipped = 0;
  int replaced = 0;
  CaseResult sum;
  const auto note = [&](const CaseResult& result) {
    const std::string image = result.image.string();
    sum.readSeconds += result.readSeconds;
    sum.solveSeconds += result.solveSeconds;
    sum.writeSeconds += result.writeSeconds;
    if (!result.error.empty()) {
      clearProgress();
      fmt::print(stderr, "isofront-cli: {}: {}\n", image, result.error);
      errors.push_back({{"image", image}, {"error", result.error}});
    } else if (result.skipped) {
      ++skipped;
      if (result.edited) {
        invocation.warn({fmt::format("{}: {} has been edited. It is kept, and has no volume in the summary.",
                                     image, result.mask)});
      }
    } else {
      ++done;
      replaced += result.replaced ? 1 : 0;
      for (const std::string& warning : result.warnings)
        invocation.warn({fmt::format("{}: {}", image, warning)});
    }
  };
  invocation.warn(
      runCohort(cohort, [&]() -> Device& { return invocation.device(); }, note, invocation.progress));
  invocation.partlyFailed = !errors.empty();
  return {{"device", invocation.device().info().name},
          {"done", done},
          {"replaced", replaced},
          {"skipped", skipped},
          {"failed", errors.size()},
          {"errors", errors},
          {"summary", (cohort.folder / kSummaryName).string()},
          {"read_seconds", sum.readSeconds},
          {"solve_seconds", sum.solveSeconds},
          {"write_seconds", sum.writeSeconds},
          {"total_seconds", invocation.sinceStart.seconds()}};
}

}  // namespace

Command runCommand() {
  Command command = withInputOptions(
      {.name = "run",
       .summary = "Apply a recipe from the window to one image or many.",
       .arguments = {{"RECIPE", "", "A file from Save as Recipe, or - for standard input.", true},
                     {"IMAGE", "", "Files or DICOM folders.", true, true},
                     {"-o,--output", "FOLDER", "Where the masks and summary.csv go.", true},
                     {"--seeds", "CSV", "Each image's own seeds, in columns headed image, i, j and k."},
                     {"--start", "PATTERN", "Each image's own mask to start from, or none."},
                     {"--barrier", "PATTERN", "Each image's own mask to keep out of, or none."},
                     {"--map", "PATTERN", "Each image's own map for the map model, or none."},
                     {"--layer", "PATTERN", "Each image's own layer to segment on, or none."},
                     {"--name", "PATTERN", "The masks' names. Default: {name}_mask.nii.gz."}},
       .parameters = {&kOverwrite},
       .footer =
           "In a PATTERN, {name} is the image's name without suffixes, {folder} its folder's name and {dir} "
           "that folder's path.\nExample: isofront-cli run liver.json scans/*.nii.gz --seeds seeds.csv -o "
           "masks",
       .run = runRecipe});
  // A recipe takes one date at a time.
  std::erase_if(command.arguments, [](const TextArgument& argument) { return argument.name == "--stack"; });
  return command;
}

}  // namespace isofront::cli
