#include "app/cli/radar_filtering.h"

#include <algorithm>
#include <cmath>

#include "app/cli/input.h"
#include "core/io/geo/geo_write.h"
#include "core/io/scenes/scene_files.h"
#include "core/scene/looks.h"
#include "core/scene/sample.h"
#include "core/scene/tiles.h"

namespace isofront::cli {

FilterChain chainForSource(const FilterChain& chain, const ImageSource& source) {
  const auto units = radarUnits(source);
  return units ? chainForRadar(chain, *units, source.scene->info.looks) : chain;
}

ScenePointer sceneToFilterInStrips(Invocation& invocation, const FilterChain& chain) {
  const auto local = [](const FilterStep& step) {
    return step.name == "gaussian" || step.name == "median" ||
           std::ranges::contains(findFilter(step.name).parameters, &kSarUnits);
  };
  const std::string& path = invocation.text("IMAGE");
  if (!namesTiff(invocation.text("-o,--output")) || invocation.find("--stack") ||
      !std::ranges::all_of(chain, local) || !isSceneFile(path))
    return {};
  const ReadOptions options = inputOptions(invocation);
  Warnings warnings;
  ScenePointer scene = openScene(path, {options.band, options.units}, warnings);
  if (sceneTiles(scene->grid(), 0).size() == 1) return {};
  invocation.warn(warnings);
  return scene;
}

double filterInStrips(Invocation& invocation, const Scene& scene, FilterChain& chain) {
  const SceneInfo& info = scene.info();
  const std::string& output = invocation.text("-o,--output");
  checkOutput(output, info.files);
  chain = chainForRadar(chain, info.units, info.looks ? *info.looks : estimateLooks(scene));
  for (FilterStep& step : chain) {
    if (step.name == "decibels" && !step.parameters.isSet(filter_setting::kFloor))
      step.parameters.set(filter_setting::kFloor, floorDecibels(scene));
  }
  const std::int64_t margin = chainMargin(info.grid, chain)[1];
  Device& device = invocation.device();
  double seconds = 0;
  const auto strip = [&](std::size_t /*band*/, const Region& rows) {
    const Region padded = info.grid.region().intersection(
        {{0, rows.begin[1] - margin, 0}, {rows.end[0], rows.end[1] + margin, 1}});
    const DeviceImage values = upload(device, scene.values(padded));
    const Stopwatch clock;
    const DeviceImage filtered = applyChain(device, values, chain, {}, &chain);
    device.finish();
    seconds += clock.seconds();
    Image result(info.grid.cropped(rows), PixelType::Float32);
    filtered.buffer.readBytes(result.bytes(),
                              (rows.begin[1] - padded.begin[1]) * rows.end[0] * sizeof(float));
    return result;
  };
  writeGeoTiff(output,
               {.size = info.grid.size,
                .georeference = info.georeference,
                .noData = NAN,
                .bandNames = bandLabels(info, 1),
                .unit = keepsUnits(chain) ? unitsLabel(info) : "dB"},
               strip, invocation.progress);
  return seconds - device.buildSeconds();
}

}  // namespace isofront::cli
