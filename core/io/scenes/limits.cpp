#include "core/io/scenes/limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>

#include "core/base/text.h"
#include "core/io/files/file_names.h"
#include "core/io/files/text_file.h"
#include "core/io/geo/ground.h"
#include "core/io/geo/warp.h"
#include "core/io/scenes/scene_files.h"

namespace isofront {
namespace {

bool anyInside(const Image& mask) {
  return std::memchr(mask.bytes().data(), 1, mask.bytes().size()) != nullptr;
}

void burnBox(const std::string& text, const SceneInfo& scene, Image& mask) {
  std::vector<double> box;
  for (const std::string& part : split(text, ','))
    box.push_back(parseNumber(trim(part), "An area's coordinate"));
  const std::string polygon = fmt::format(
      R"({{"type": "Polygon", "coordinates": [[[{0}, {1}], [{2}, {1}], [{2}, {3}], [{0}, {3}], [{0}, {1}]]]}})",
      box[0], box[1], box[2], box[3]);
  // GeoJSON is taken as degrees, unless the grid has no coordinate system to convert them to.
  Georeference own = scene.georeference;
  own.crs.clear();
  if (!own.placed()) own.transform = {0, 1, 0, 0, 0, 1};
  const bool couldBeDegrees = std::max(std::abs(box[0]), std::abs(box[2])) <= 360 &&
                              std::max(std::abs(box[1]), std::abs(box[3])) <= 90;
  Image inside(scene.grid, PixelType::UInt8);
  geo::namingFailure("use the area", text, [&] {
    geo::gdalModule().burnPolygons("box.geojson", polygon, own, inside);
    if (couldBeDegrees && scene.georeference.placed() && !anyInside(inside))
      geo::gdalModule().burnPolygons("box.geojson", polygon, scene.georeference, inside);
  });
  const std::span<std::uint8_t> bytes = mask.voxels<std::uint8_t>();
  std::ranges::transform(bytes, inside.voxels<std::uint8_t>(), bytes.begin(), std::bit_or<std::uint8_t>());
}

void burnRaster(const std::filesystem::path& path, const SceneInfo& scene, Image& mask, Paths& files) {
  Warnings unused;
  const ScenePointer file = openScene(path, {.units = SarUnits::Amplitude}, unused);
  files.append_range(file->info().files);
  const ScenePointer placed = warpedOnto(file, scene, Resampling::Nearest);
  for (const SceneTile& tile : sceneTiles(scene.grid, 0)) {
    const Image values = placed->values(tile.core);
    const float* value = values.voxels<float>().data();
    const std::span<std::uint8_t> bytes = mask.voxels<std::uint8_t>();
    for (std::int64_t j = tile.core.begin[1]; j < tile.core.end[1]; ++j) {
      for (std::uint8_t& byte :
           bytes.subspan(scene.grid.offset({tile.core.begin[0], j, 0}), tile.core.size()[0]))
        byte |= *value++ > 0;
    }
  }
}

/// Sets to 1 the bytes of the pixels in an area of any kind.
void burnArea(const std::string& area, const SceneInfo& scene, Image& mask, Paths& files) {
  std::error_code absent;
  const std::filesystem::path path = area;
  if (!std::filesystem::exists(path, absent)) {
    if (split(area, ',').size() == 4) return burnBox(area, scene, mask);
    throw UsageError(
        fmt::format("The area '{}' is neither a file nor four coordinates, WEST,SOUTH,EAST,NORTH.", area));
  }
  const std::string suffix = suffixOf(path);
  if (suffix == ".kmz")
    throw Error(fmt::format("'{}' is a zip archive. Unpack it, and give its .kml file.", area));
  const bool json = suffix == ".geojson" || suffix == ".json";
  if (!json && suffix != ".gpkg" && suffix != ".shp" && suffix != ".kml")
    return burnRaster(path, scene, mask, files);
  files.push_back(path);
  geo::namingFailure("read", area, [&] {
    geo::gdalModule().burnPolygons(std::filesystem::absolute(path), json ? readTextFile(path, 200) : "",
                                   scene.georeference, mask);
  });
}

double pixelsIn(const std::string& text, const SceneInfo& scene) {
  const std::string typed = lowerCase(trim(text));
  constexpr std::array<std::pair<std::string_view, double>, 7> kUnits = {
      {{"km2", 1}, {"km²", 1}, {"ha", 0.01}, {"m2", 1e-6}, {"m²", 1e-6}, {"px", 0}, {"", 0}}};
  const auto& [unit, squareKilometres] =
      *std::ranges::find_if(kUnits, [&](const auto& known) { return typed.ends_with(known.first); });
  const double number = parseNumber(trim(std::string_view(typed).substr(0, typed.size() - unit.size())),
                                    "The smallest area (in px, m2, ha or km2)");
  if (number < 0) throw UsageError("The smallest area cannot be negative.");
  if (squareKilometres == 0) return number;
  const auto ground = Ground::of(scene);
  if (!ground || !ground->hasAreas())
    throw UsageError(
        fmt::format("'{}' is not georeferenced, so give the smallest area in pixels.", scene.name));
  return number * squareKilometres / ground->meanPixelArea();
}

}  // namespace

ResultLimits readLimits(const LimitsRequest& request, const SceneInfo& scene, Paths& files) {
  ResultLimits limits;
  if (!trim(request.smallest).empty()) limits.smallestPixels = pixelsIn(request.smallest, scene);
  if (request.area.empty() && request.exclude.empty()) return limits;
  Image mask(scene.grid, PixelType::UInt8);
  if (!request.area.empty()) {
    burnArea(request.area, scene, mask, files);
    if (!anyInside(mask))
      throw Error(fmt::format("The area of interest '{}' holds no pixel of '{}'.", request.area, scene.name));
    for (std::uint8_t& byte : mask.voxels<std::uint8_t>()) byte ^= 1;
  }
  if (!request.exclude.empty()) burnArea(request.exclude, scene, mask, files);
  if (std::memchr(mask.bytes().data(), 0, mask.bytes().size()) == nullptr)
    throw Error(fmt::format("'{}' excludes all that there is to work on.", request.exclude));
  limits.leftOut = Mask::whereNonZero(mask);
  return limits;
}

}  // namespace isofront
