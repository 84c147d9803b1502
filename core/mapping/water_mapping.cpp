#include "core/mapping/water_mapping.h"

#include "core/io/geo/warp.h"
#include "core/io/scenes/date_bands.h"

namespace isofront {
namespace {

/// The bands of the date that is shown, and the earlier date's.
std::array<DateBands, 2> openDates(MappingJob& job, const std::filesystem::path& before) {
  const SceneInfo& shown = job.scene->info();
  const ReadOptions& choice = job.scan->choice;
  // Such as a band of heights or angles.
  const bool aside =
      shown.polarisation().empty() && std::ranges::any_of(shown.polarisations, isCrossPolarised);
  DateBands date = withOtherPolarisation(
      aside ? openScene(job.scan->path, {"", choice.units, true}, job.warnings) : job.scene, choice.units);
  DateBands earlier;
  if (!before.empty()) earlier = openSharedPolarisations(before, date, {.units = choice.units}, job.warnings);
  // The bands of one file share its grid, whether or not that is georeferenced.
  for (ScenePointer* band : {&date.band, &date.coPolarised}) {
    if (*band && *band != job.scene && choice.window)
      *band = croppedScene(*band, choice.window->intersection((*band)->grid().region()));
  }
  for (ScenePointer* band : {&date.band, &date.coPolarised, &earlier.band, &earlier.coPolarised}) {
    if (!*band) continue;
    job.files.append_range((*band)->info().files);
    *band = limitedScene(warpedOnto(*band, shown), job.limits);
  }
  return {date, earlier};
}

}  // namespace

void runWaterMapping(Mapping& mapping, const Parameters& parameters, const std::filesystem::path& before,
                     std::function<void(const Parameters&)> found) {
  const auto used = std::make_shared<Parameters>();
  const auto analysis = [parameters, before, used](MappingJob& job) {
    const auto [date, earlier] = openDates(job, before);
    WaterResult water;
    job.onDevice([&](Device& device) { water = mapWater(device, date, earlier, parameters, job.progress); });
    job.warnings.append_range(water.warnings);
    used->set(water_setting::kThreshold, water.threshold).set(water_setting::kSigma, water.sigma);
    return water.map;
  };
  mapping.run(before.empty() ? "water" : "flood", analysis,
              [used, found = std::move(found)] { found(*used); });
}

}  // namespace isofront
