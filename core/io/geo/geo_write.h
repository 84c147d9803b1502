#pragma once

// Both write safely (see safe_write.h).

#include "core/io/geo/gdal_module.h"
#include "core/scene/scene.h"

namespace isofront {

/// ".gpkg" and ".geojson".
const std::vector<std::string>& polygonSuffixes();
bool namesPolygons(const std::filesystem::path& target);
bool namesTiff(const std::filesystem::path& target);

/// Asks `source` for strips of rows, so that the whole need never be in memory. Overviews and statistics that
/// other programs left beside a replaced file are removed, since they would show its old pixels.
void writeGeoTiff(const std::filesystem::path& target, const geo::RasterLayout& layout,
                  const geo::BandSource& source, const Progress& progress = {});
/// What a file says of a scene's units. Empty for a guess, which must not become a fact by being written
/// down.
std::string unitsLabel(const SceneInfo& scene);
/// The names for `count` bands from the scene's own on. A lone band without one takes its polarisation.
std::vector<std::string> bandLabels(const SceneInfo& scene, std::int64_t count);
/// The slices of an image as the bands.
geo::BandSource bandsOfSlices(const Image& image);

/// Throws UsageError if the format cannot say where the scene lies.
void checkPolygonOutput(const std::filesystem::path& target, const SceneInfo& scene);

/// Polygons with holes for the values that have a name, each with its value, name, pixels and area in km².
/// A GeoPackage is in the scene's coordinates, and GeoJSON in longitude and latitude.
Warnings writePolygons(const std::filesystem::path& target, const Image& values,
                       const std::map<std::int64_t, std::string>& names, const SceneInfo& scene,
                       const Progress& progress = {});

}  // namespace isofront
