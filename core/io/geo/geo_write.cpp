#include "core/io/geo/geo_write.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/io/files/file_names.h"
#include "core/io/files/safe_write.h"
#include "core/io/geo/ground.h"

namespace isofront {

const std::vector<std::string>& polygonSuffixes() {
  static const std::vector<std::string> kSuffixes = {".gpkg", ".geojson"};
  return kSuffixes;
}

bool namesPolygons(const std::filesystem::path& target) {
  return std::ranges::contains(polygonSuffixes(), suffixOf(target));
}

bool namesTiff(const std::filesystem::path& target) {
  const std::string suffix = suffixOf(target);
  return suffix == ".tif" || suffix == ".tiff";
}

void writeGeoTiff(const std::filesystem::path& target, const geo::RasterLayout& layout,
                  const geo::BandSource& source, const Progress& progress) {
  PendingFile file(target);
  bool inSource = false;  // Whose errors are not the file's.
  const auto watched = [&](std::size_t band, const Region& window) {
    inSource = true;
    Image rows = source(band, window);
    inSource = false;
    return rows;
  };
  try {
    geo::gdalModule().writeGeoTiff(file.path(), layout, watched, progress);
  } catch (const Cancelled&) {
    throw;
  } catch (const Error& error) {
    if (inSource) throw;
    file.fail(error.what());
  }
  file.commit();
  for (const char* suffix : {".aux.xml", ".ovr", ".msk"}) {
    std::error_code absent;
    std::filesystem::remove(target.string() + suffix, absent);
  }
}

std::string unitsLabel(const SceneInfo& scene) {
  if (scene.unitsGuessed) return {};
  return scene.units == SarUnits::Decibels ? "dB" : scene.units == SarUnits::Power ? "power" : "amplitude";
}

std::vector<std::string> bandLabels(const SceneInfo& scene, std::int64_t count) {
  std::vector<std::string> labels;
  for (std::int64_t band = scene.band; band < std::min(scene.band + count, std::ssize(scene.bands)); ++band) {
    const bool named = scene.bands[band] != std::to_string(band + 1);
    labels.push_back(named ? scene.bands[band] : count == 1 ? scene.polarisation() : "");
  }
  return labels;
}

geo::BandSource bandsOfSlices(const Image& image) {
  return [image](std::size_t band, Region window) {
    window.begin[2] = static_cast<std::int64_t>(band);
    window.end[2] = window.begin[2] + 1;
    return window == image.geometry().region() ? image : image.cropped(window);
  };
}

void checkPolygonOutput(const std::filesystem::path& target, const SceneInfo& scene) {
  if (requireSuffix(target, polygonSuffixes()) != ".geojson") return;
  if (const auto ground = Ground::of(scene); ground && ground->hasAreas()) return;
  throw UsageError(
      fmt::format("Cannot write '{}': GeoJSON holds longitudes and latitudes, and those of '{}' are unknown. "
                  "Use .gpkg or .tif.",
                  target.string(), scene.name));
}

Warnings writePolygons(const std::filesystem::path& target, const Image& values,
                       const std::map<std::int64_t, std::string>& names, const SceneInfo& scene,
                       const Progress& progress) {
  checkPolygonOutput(target, scene);
  geo::PolygonLayout layout{requireSuffix(target, polygonSuffixes()) == ".gpkg" ? "GPKG" : "GeoJSON",
                            scene.georeference, names};
  const auto ground = Ground::of(scene);
  if (ground && ground->hasAreas())
    layout.areaUpTo = [&](std::int64_t column, std::int64_t row) { return ground->areaUpTo(column, row); };
  std::string bytes;
  geo::namingFailure("write", target.string(),
                     [&] { bytes = geo::gdalModule().encodePolygons(values, layout, progress); });
  writeSafely(target, bytes);
  if (ground) return {};
  return {"The image is not georeferenced, so the polygons are in pixels, with y running down."};
}

}  // namespace isofront
