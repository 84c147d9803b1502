#include "core/sar/water.h"

#include "app/cli/scene_command.h"
#include "core/io/geo/warp.h"
#include "core/io/scenes/date_bands.h"
#include "core/io/scenes/results.h"

namespace isofront::cli {
namespace {

Report runWater(Invocation& invocation) {
  invocation.openDeviceEarly();
  const BandChoice choice = bandChoice(invocation);
  DateBands date{openSceneInput(invocation, invocation.text("IMAGE"), true)};
  if (choice.band.empty()) date = withOtherPolarisation(date.band, choice.units);
  DateBands before;
  if (const auto path = invocation.find("--before")) {
    before = openSharedPolarisations(*path, date, choice, invocation.warnings);
    checkOutput(invocation.text("-o,--output"), before.band->info().files);
  }
  const ScenePointer scene = date.band;
  const ResultLimits limits = readResultLimits(invocation, *scene);
  for (ScenePointer* band : {&date.band, &date.coPolarised, &before.band, &before.coPolarised}) {
    if (*band) *band = limitedScene(warpedOnto(*band, scene->info()), limits);
  }
  Device& device = invocation.device();
  WaterResult water =
      mapWater(device, date, before, invocation.parameters, invocation.progress.stage(0, 0.9));
  invocation.warn(water.warnings);
  Report report = saveResult(invocation, water.map, *scene, limits, invocation.progress.stage(0.9, 1));
  report["bands_used"] = water.bands;
  if (before.band) report["bands_used_before"] = water.bandsBefore;
  report.update({{"threshold", water.threshold},
                 {"sigma", water.sigma},
                 {"device", device.info().name},
                 {"solve_seconds", water.solveSeconds},
                 {"total_seconds", invocation.sinceStart.seconds()}});
  return report;
}

}  // namespace

Command waterCommand() {
  return withSceneOptions(
      {.name = "water",
       .summary = "Map open water in a radar scene, or a flood from two dates.",
       .arguments =
           {{"IMAGE", "", "The scene.", true},
            {"--before", "IMAGE",
             "An earlier scene. The map then has 1 for new, 2 for permanent and 3 for receded water."}},
       .parameters = water_setting::all(),
       .footer = "Examples:\n"
                 "  isofront-cli water scene.tif -o water.tif\n"
                 "  isofront-cli water march.tif --before january.tif --min-area 1ha -o flood.gpkg",
       .run = runWater});
}

}  // namespace isofront::cli
