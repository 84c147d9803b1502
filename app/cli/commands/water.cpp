#include "core/sar/water.h"

#include "app/cli/scene_command.h"
#include "core/io/geo/warp.h"

namespace isofront::cli {
namespace {

WaterDate openWaterDate(Invocation& invocation, const std::string& path) {
  const ScenePointer band = openSceneInput(invocation, path, true);
  return {band, invocation.find("--band") ? nullptr : openCoPolarised(band->info())};
}

Report runWater(Invocation& invocation) {
  invocation.openDeviceEarly();
  WaterDate date = openWaterDate(invocation, invocation.text("IMAGE"));
  WaterDate before;
  if (const auto path = invocation.find("--before")) before = openWaterDate(invocation, *path);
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
  report.update({{"threshold", water.threshold},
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
