#include "core/io/geo/scene_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "core/base/text.h"
#include "core/io/files/file_names.h"
#include "core/scene/fill.h"
#include "core/scene/sample.h"

namespace isofront {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t kLongestSceneAxis = 1 << 20;
constexpr std::int64_t kMostScenePixels = std::int64_t{1} << 32;
/// By how much a cross-polarised band is darker than its partner.
constexpr float kLeastCrossDecibels = 2;

bool isFile(const fs::path& path) {
  std::error_code absent;
  return fs::is_regular_file(path, absent);
}

bool isEnviHeader(const fs::path& path) {
  std::string start(4, '\0');
  return isFile(path) && std::ifstream(path, std::ios::binary).read(start.data(), 4) && start == "ENVI";
}

constexpr std::array<std::string_view, 11> kEnviSuffixes = {".img", ".bin", ".dat",  ".raw", ".bsq", ".bil",
                                                            ".bip", ".slc", ".envi", ".mli", ""};

bool isEnviData(const fs::path& path) {
  if (isEnviHeader(path.string() + ".hdr")) return true;
  return std::ranges::contains(kEnviSuffixes, suffixOf(path)) &&
         (isEnviHeader(fs::path(path).replace_extension(".hdr")) ||
          isEnviHeader(fs::path(path).replace_extension(".HDR")));
}

fs::path enviDataOf(const fs::path& header) {
  for (const std::string_view suffix : kEnviSuffixes) {
    fs::path data = (header.parent_path() / header.stem()).concat(suffix);
    if (isFile(data)) return data;
  }
  throw Error("its data file is missing. Keep both in one folder");
}

std::shared_ptr<const geo::Raster> openLocalRaster(const fs::path& given) {
  std::error_code error;
  // Only what the system itself finds gets to GDAL, which takes some names as addresses.
  if (!fs::exists(given, error)) throw Error("there is no such file");
  fs::path path = fs::absolute(given);
  if (!path.has_filename()) path = path.parent_path();
  const geo::GdalModule& gdal = geo::gdalModule();
  if (path.filename() == "manifest.safe") return gdal.openSafe(path.parent_path());
  if (fs::is_directory(path, error) || suffixOf(path) == ".zip") return gdal.openSafe(path);
  if (suffixOf(path) == ".dim") return gdal.openDimap(path);
  return gdal.openRaster(isEnviHeader(path) ? enviDataOf(path) : path);
}

/// The one polarisation that stands as a word in the text, if any.
std::string polarisationIn(std::string_view text) {
  std::string words = lowerCase(text);
  std::ranges::replace_if(words, [](unsigned char letter) { return std::isalpha(letter) == 0; }, ' ');
  const std::vector<std::string> all = split(words, ' ');
  std::string found;
  for (const char* polarisation : {"VV", "VH", "HH", "HV"}) {
    if (std::ranges::contains(all, lowerCase(polarisation))) found += polarisation;
  }
  return found.size() == 2 ? found : "";
}

}  // namespace

bool isSarProduct(const fs::path& path) {
  if (isFile(path / "manifest.safe")) return true;
  return isFile(path) && (path.filename() == "manifest.safe" || suffixOf(path) == ".zip" ||
                          suffixOf(path) == ".dim" || isEnviHeader(path) || isEnviData(path));
}

SceneFile::SceneFile(const fs::path& path) : path_(path) {
  geo::namingFailure("read", path.string(), [&] {
    raster_ = openLocalRaster(path);
    for (const geo::RasterBand& band : raster_->bands) {
      if (std::ranges::max(band.size) > kLongestSceneAxis || band.size[0] * band.size[1] > kMostScenePixels) {
        throw Error(
            fmt::format("its header claims {} × {} pixels, past the limit of {} along an axis and {} in all",
                        band.size[0], band.size[1], kLongestSceneAxis, kMostScenePixels));
      }
      const std::string number = std::to_string(names_.size() + 1);
      names_.push_back(band.name.empty() || band.name == "Band " + number ? number : band.name);
    }
  });
  findPolarisations();
}

void SceneFile::findPolarisations() {
  std::vector<std::string> found;
  found.reserve(names_.size());
  for (const std::string& name : names_) found.push_back(polarisationIn(name));
  if (names_ == std::vector<std::string>{"1"}) found[0] = polarisationIn(path_.stem().string());
  if (names_.size() == 2 && found[0].empty() && found[1].empty()) {
    const auto median = [&](std::size_t band) {
      const Size& size = raster_->bands[band].size;
      const SceneInfo info{.name = path_.string(),
                           .grid = sceneGrid(size[0], size[1]),
                           .band = static_cast<std::int64_t>(band)};
      return SceneSample(geo::BandScene(raster_, info, false)).quantile(0.5);
    };
    // In every unit, the cross-polarised band has clearly lower numbers. Two dates of one band have not.
    const float first = median(0);
    const float second = median(1);
    const auto [low, high] = std::minmax(first, second);
    if (low < 0 ? high - low > kLeastCrossDecibels : 20 * std::log10(high / low) > kLeastCrossDecibels)
      found = first < second ? std::vector<std::string>{"VH", "VV"} : std::vector<std::string>{"VV", "VH"};
  }
  polarisations_ = std::move(found);
}

std::size_t SceneFile::bandNamed(const std::string& name) const {
  const std::string wanted = lowerCase(trim(name));
  const std::int64_t number = wholeNumberIn(wanted).value_or(0);
  if (number >= 1 && number <= std::ssize(names_)) return number - 1;
  const std::vector<std::string> colours = {"red", "green", "blue"};
  for (const auto* list : {&names_, &polarisations_, raster_->colour ? &colours : &names_}) {
    const auto found = std::ranges::find(*list, wanted, lowerCase);
    if (found != list->end()) return found - list->begin();
  }
  throw UsageError(fmt::format("There is no band '{}' in '{}', which has {}, counted from 1: {}.", name,
                               path_.string(), names_.size(), fmt::join(names_, ", ")));
}

std::shared_ptr<const geo::BandScene> SceneFile::scene(std::size_t band, std::optional<SarUnits> units,
                                                       bool borders) const {
  const geo::RasterBand& stored = raster_->bands.at(band);
  SceneInfo info{.name = path_.string(),
                 .grid = sceneGrid(stored.size[0], stored.size[1]),
                 .wholeNumbers = stored.wholeNumbers(),
                 .looks = stored.complex ? 1 : raster_->looks,
                 .georeference = stored.georeference,
                 .bands = names_,
                 .band = static_cast<std::int64_t>(band),
                 .polarisations = polarisations_,
                 .format = raster_->format,
                 .files = raster_->files};
  if (units && stored.complex != (*units == SarUnits::Complex) && *units != SarUnits::Amplitude) {
    throw UsageError(fmt::format("'{}' holds {} numbers, so its units cannot be {}.", info.name,
                                 stored.complex ? "complex" : "real", unitsName(*units)));
  }
  settleUnits(info, geo::BandScene(raster_, info, false), stored.complex ? SarUnits::Complex : units,
              stored.unit.empty() ? stored.name : stored.unit);
  // In 8 bits, open water is rounded to zero as well, and beside a tag for no data zeros are meant as data.
  const bool doubtful = stored.noData || stored.type == PixelType::UInt8;
  const bool framed =
      borders && !raster_->colour && (!doubtful || hasZeroFrame(geo::BandScene(raster_, info, false)));
  return std::make_shared<geo::BandScene>(raster_, info, framed);
}

}  // namespace isofront
