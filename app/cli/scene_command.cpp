#include "app/cli/scene_command.h"

#include "core/io/scenes/limits.h"
#include "core/io/scenes/results.h"

namespace isofront::cli {
namespace {

const std::string kMapOutput = "-o,--output";

}  // namespace

Command withSceneOptions(Command command) {
  command.arguments.insert(
      command.arguments.end(),
      {{kMapOutput, "OUT", "The map to write: .tif, polygons as .gpkg or .geojson, or another image format.",
        true},
       {"--band", "N|VV|VH", "The band: its number from 1, its polarisation or its name."},
       {"--area", "FILE|W,S,E,N",
        "The area of interest: polygons, a mask, or a box in the scene's coordinates or in degrees."},
       {"--exclude", "FILE|W,S,E,N", "What to leave out, given in the same ways."},
       {"--min-area", "AREA", "Drop patches smaller than this: pixels, or a number with m2, ha or km2."}});
  command.parameters.insert(command.parameters.end(), {&kSarUnits, &kSceneTile});
  return command;
}

BandChoice bandChoice(const Invocation& invocation) {
  return {invocation.find("--band").value_or(""), unitsNamed(invocation.parameters.choice(kSarUnits))};
}

ScenePointer openSceneInput(Invocation& invocation, const std::string& path, bool preferCrossPolarised) {
  BandChoice options = bandChoice(invocation);
  options.preferCrossPolarised = preferCrossPolarised;
  ScenePointer scene = openScene(path, options, invocation.warnings);
  checkMapOutput(invocation.text(kMapOutput), scene->info());
  return scene;
}

ResultLimits readResultLimits(Invocation& invocation, const Scene& scene) {
  const auto text = [&](const char* name) { return invocation.find(name).value_or(""); };
  Paths files;
  ResultLimits limits =
      readLimits({text("--area"), text("--exclude"), text("--min-area")}, scene.info(), files);
  checkOutput(invocation.text(kMapOutput), files);
  return limits;
}

Report saveResult(Invocation& invocation, ClassMap& map, const Scene& scene, const ResultLimits& limits,
                  const Progress& progress) {
  const SceneInfo& info = scene.info();
  finishMap(map, limits);
  invocation.warn(writeMap(invocation.text(kMapOutput), map, info, progress));
  Report report{{"output", invocation.text(kMapOutput)},
                {"units", unitsName(info.units)},
                {"units_guessed", info.unitsGuessed}};
  if (!info.bands.empty()) report["band"] = info.bands[info.band];
  Report classes = Report::array();
  std::int64_t pixels = 0;
  std::optional<double> area;
  for (const ClassSize& size : measureMap(map, info)) {
    classes.push_back({{"value", classes.size() + 1}, {"name", size.name}, {"voxels", size.pixels}});
    pixels += size.pixels;
    if (!size.squareKilometres) continue;
    classes.back()["area_km2"] = *size.squareKilometres;
    area = area.value_or(0) + *size.squareKilometres;
  }
  report["voxels"] = pixels;
  if (area) report["area_km2"] = *area;
  report["classes"] = classes;
  return report;
}

}  // namespace isofront::cli
