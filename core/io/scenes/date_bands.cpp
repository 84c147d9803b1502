#include "core/io/scenes/date_bands.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <regex>

#include "core/base/text.h"
#include "core/io/geo/scene_file.h"
#include "core/io/scenes/later_date.h"
#include "core/scene/sample.h"

namespace isofront {
namespace {

std::vector<std::int64_t> bandsIn(const SceneInfo& file, const std::string& polarisation) {
  std::vector<std::int64_t> found;
  for (std::int64_t band = 0; band < std::ssize(file.polarisations); ++band) {
    if (file.polarisations[band] == polarisation) found.push_back(band);
  }
  return found;
}

/// In lower case, without the polarisation and without SNAP's count of the bands of a stack.
std::string stemOf(const std::string& name) {
  static const std::regex kVarying(R"([vh]{2}|(slv|sec)\d{1,4})");
  return std::regex_replace(lowerCase(name), kVarying, "");
}

/// Such as "01mar2024", "mar" or "2024-03-01". Empty if the name has none.
std::string dateIn(const std::string& name) {
  static const std::regex kDate(
      R"(\d{0,2}(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\d{0,4}|(19|20)\d\d([-_]?\d\d){0,2})");
  const std::string text = lowerCase(name);
  std::smatch found;
  return std::regex_search(text, found, kDate) ? found.str() : "";
}

/// The band that was sent in the same polarisation on the same date, and received in the other.
std::optional<std::int64_t> partnerOf(const SceneInfo& scene) {
  std::string wanted = scene.polarisation();
  if (wanted.empty() || scene.bands.empty()) return {};
  wanted[1] = wanted[1] == 'V' ? 'H' : 'V';
  // Names come first. Among bands that they do not tell apart, the nth goes with the nth.
  for (const auto key : {stemOf, dateIn}) {
    const auto differs = [&, own = key(scene.bands[scene.band])](std::int64_t band) {
      return key(scene.bands[band]) != own;
    };
    std::vector<std::int64_t> same = bandsIn(scene, scene.polarisation());
    std::vector<std::int64_t> others = bandsIn(scene, wanted);
    std::erase_if(same, differs);
    std::erase_if(others, differs);
    if (others.empty()) continue;
    if (others.size() != same.size()) return {};
    return others[std::ranges::find(same, scene.band) - same.begin()];
  }
  return {};
}

float landDecibels(const Scene& scene) {
  float level = SceneSample(scene).quantile(0.8);
  convertUnits({&level, 1}, scene.info().units, SarUnits::Decibels);
  return level;
}

/// Leaves the one band of `both` that is of the same kind as `lone`, or else is most nearly as bright.
void narrowTo(DateBands& both, const Scene& lone, Warnings& warnings) {
  const std::string wanted = lone.info().polarisation();
  bool cross = isCrossPolarised(wanted);
  if (wanted.empty()) {
    const float land = landDecibels(lone);
    cross = std::abs(landDecibels(*both.band) - land) <= std::abs(landDecibels(*both.coPolarised) - land);
  }
  both = {cross ? both.band : both.coPolarised};
  warnings.push_back(fmt::format("'{}' has one polarisation, so only {} of '{}' is compared with it.",
                                 lone.info().name, both.band->info().polarisation(), both.band->info().name));
}

/// The band that `options` ask for, unless it is in none of the date's polarisations and another is.
ScenePointer openLike(const std::filesystem::path& path, const DateBands& date, BandChoice options,
                      Warnings& warnings) {
  options.preferCrossPolarised = true;
  Warnings told;
  ScenePointer scene = openScene(path, options, told);
  for (const ScenePointer& own : {date.band, date.coPolarised}) {
    if (!own || own->info().polarisation().empty()) continue;
    const std::vector<std::int64_t> alike = bandsIn(scene->info(), own->info().polarisation());
    if (alike.empty()) continue;
    if (!std::ranges::contains(alike, scene->info().band)) {
      told.clear();
      scene = openScene(path, {std::to_string(alike[0] + 1), options.units}, told);
      if (alike.size() > 1 || !options.band.empty()) told.push_back(bandChoiceWarning(scene->info()));
    }
    break;
  }
  warnings.append_range(told);
  return scene;
}

}  // namespace

DateBands withOtherPolarisation(const ScenePointer& band, std::optional<SarUnits> units) {
  const SceneInfo& info = band->info();
  const auto partner = partnerOf(info);
  if (!partner) return {band};
  const SceneFile file(info.name);
  if (file.raster().bands[*partner].size != file.raster().bands[info.band].size) return {band};
  ScenePointer other = file.scene(*partner, units);
  // One guess serves both, as their levels may lie either side of the line between amplitude and power.
  if (other->info().unitsGuessed && info.units != SarUnits::Complex) other = file.scene(*partner, info.units);
  return isCrossPolarised(info.polarisation()) ? DateBands{band, other} : DateBands{other, band};
}

DateBands openSharedPolarisations(const std::filesystem::path& path, DateBands& date,
                                  const BandChoice& options, Warnings& warnings) {
  const ScenePointer first = openLike(path, date, options, warnings);
  const bool settled = !date.coPolarised && !date.band->info().polarisation().empty();
  DateBands other =
      settled || !options.band.empty() ? DateBands{first} : withOtherPolarisation(first, options.units);
  if (date.coPolarised && !other.coPolarised) narrowTo(date, *other.band, warnings);
  if (other.coPolarised && !date.coPolarised) narrowTo(other, *date.band, warnings);

  const std::string own = date.band->info().polarisation();
  const std::string found = other.band->info().polarisation();
  if (!own.empty() && !found.empty() && isCrossPolarised(own) != isCrossPolarised(found)) {
    throw Error(
        fmt::format("'{}' is read in {} and '{}' in {}, which differ even where nothing changed. "
                    "Give both dates in the same polarisation.",
                    date.band->info().name, own, other.band->info().name, found));
  }
  warnOfPolarisations(date.band->info(), other.band->info(), warnings);
  return other;
}

}  // namespace isofront
