#include "core/io/scenes/later_date.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/io/geo/warp.h"

namespace isofront {
namespace {

/// Amplitude and power are told apart by their level, which change can move across the line.
bool guessedApart(const SceneInfo& earlier, const SceneInfo& later) {
  const auto guessedLinear = [](const SceneInfo& info) {
    return info.unitsGuessed && (info.units == SarUnits::Amplitude || info.units == SarUnits::Power);
  };
  return guessedLinear(earlier) && guessedLinear(later) && earlier.wholeNumbers == later.wholeNumbers &&
         earlier.units != later.units;
}

ScenePointer openOnOwnGrid(const std::filesystem::path& path, const SceneInfo& earlier, BandChoice options,
                           Warnings& warnings) {
  Warnings told;
  ScenePointer scene = openScene(path, options, told);
  const auto reopen = [&] {
    told.clear();
    scene = openScene(path, options, told);
  };
  const std::string wanted = earlier.polarisation();
  if (options.band.empty() && scene->info().bands.size() > 1) {
    if (!wanted.empty() && std::ranges::contains(scene->info().polarisations, wanted)) {
      options.band = wanted;
      reopen();
    } else if (scene->info().bands == earlier.bands) {
      options.band = std::to_string(earlier.band + 1);
      reopen();
    }
  }
  if (guessedApart(earlier, scene->info())) {
    options.units = earlier.units;
    reopen();
    told.push_back(
        fmt::format("'{}' is read as {}, like the earlier image. If that is wrong, state the units.",
                    path.string(), unitsName(earlier.units)));
  }
  warnings.append_range(told);
  warnOfPolarisations(earlier, scene->info(), warnings);
  return scene;
}

}  // namespace

void warnOfPolarisations(const SceneInfo& first, const SceneInfo& second, Warnings& warnings) {
  const std::string one = first.polarisation();
  const std::string other = second.polarisation();
  if (!one.empty() && !other.empty() && one != other)
    warnings.push_back(
        fmt::format("{} is compared with {}. Polarisations differ even where nothing changed.", one, other));
}

ScenePointer openLaterDate(const std::filesystem::path& path, const SceneInfo& earlier, BandChoice options,
                           Warnings& warnings) {
  return warpedOnto(openOnOwnGrid(path, earlier, std::move(options), warnings), earlier);
}

DatePair openDatePair(const ScenePointer& earlier, const std::filesystem::path& path, BandChoice options,
                      Warnings& warnings) {
  const SceneInfo& info = earlier->info();
  const ScenePointer later = openOnOwnGrid(path, info, std::move(options), warnings);
  if (!info.georeference.placed() || !later->info().georeference.placed()) return {earlier, later};
  const ScenePointer warped = warpedOnto(later, info);
  return {asCoarseAs(earlier, later->info()), warped};
}

}  // namespace isofront
