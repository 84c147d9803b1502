#include "core/mapping/water_mapping.h"

#include "core/io/geo/warp.h"

namespace isofront {

void runWaterMapping(Mapping& mapping, const Parameters& parameters, const std::filesystem::path& before,
                     std::function<void(double)> thresholdFound) {
  const auto threshold = std::make_shared<std::atomic<double>>();
  const auto analysis = [parameters, before, threshold](MappingJob& job) {
    const auto placed = [&](const ScenePointer& band) {
      return band ? limitedScene(warpedOnto(band, job.scene->info()), job.limits) : band;
    };
    const auto dateOf = [&](const std::filesystem::path& path, const std::string& band) {
      const ScenePointer first = job.open(path, band, true);
      return WaterDate{placed(first), placed(openCoPolarised(first->info()))};
    };
    const SceneInfo& shown = job.scene->info();
    const bool hasCross = std::ranges::any_of(shown.polarisations, isCrossPolarised);
    WaterDate date{limitedScene(job.scene, job.limits)};
    if (hasCross) {
      // The bands of one file share its grid, whether or not that is georeferenced.
      const ScenePointer cross = isCrossPolarised(shown.polarisation())
                                     ? job.open(job.scan->path, std::to_string(shown.band + 1))
                                     : job.open(job.scan->path, "", true);
      const auto windowed = [&](const ScenePointer& band) {
        return band ? limitedScene(croppedScene(band, job.scan->choice.window.value_or(band->grid().region())
                                                          .intersection(band->grid().region())),
                                   job.limits)
                    : band;
      };
      date = {windowed(cross), windowed(openCoPolarised(cross->info()))};
      if (date.band->grid().size != shown.grid.size)
        throw Error("Water is found in VH or HV. Choose that band of this swath above the views.");
    }
    const WaterDate earlier = before.empty() ? WaterDate() : dateOf(before, "");
    WaterResult water;
    job.onDevice([&](Device& device) { water = mapWater(device, date, earlier, parameters, job.progress); });
    job.warnings.append_range(water.warnings);
    *threshold = water.threshold;
    return water.map;
  };
  mapping.run(before.empty() ? "water" : "flood", analysis,
              [threshold, found = std::move(thresholdFound)] { found(*threshold); });
}

}  // namespace isofront
