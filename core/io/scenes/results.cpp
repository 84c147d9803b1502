#include "core/io/scenes/results.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/io/geo/geo_write.h"
#include "core/io/geo/ground.h"
#include "core/io/medical/write.h"

namespace isofront {

void checkMapOutput(const std::filesystem::path& target, const SceneInfo& scene) {
  std::vector<std::string> suffixes = imageSuffixes();
  suffixes.append_range(polygonSuffixes());
  requireSuffix(target, suffixes);
  if (namesPolygons(target)) checkPolygonOutput(target, scene);
  checkOutput(target, scene.files);
}

Warnings writeMap(const std::filesystem::path& target, const ClassMap& map, const SceneInfo& scene,
                  const Progress& progress) {
  checkMapOutput(target, scene);
  std::map<std::int64_t, std::string> names;
  geo::RasterLayout layout{.size = map.pixels.geometry().size,
                           .type = PixelType::UInt8,
                           .georeference = scene.georeference,
                           .noData = ClassMap::kNoData,
                           .palette = {{}},
                           .compress = true};
  for (const MapClass& kind : map.classes) {
    names[std::ssize(layout.palette)] = kind.name;
    layout.notes[fmt::format("CLASS_{}", layout.palette.size())] = kind.name;
    layout.palette.push_back(kind.colour);
  }
  if (namesPolygons(target)) return writePolygons(target, map.pixels, names, scene, progress);
  if (namesTiff(target)) {
    writeGeoTiff(target, layout, bandsOfSlices(map.pixels), progress);
    return {};
  }
  Image plain = map.pixels.clone();
  std::ranges::replace(plain.voxels<std::uint8_t>(), ClassMap::kNoData, 0);
  const WriteOptions options{.progress = progress};
  Warnings warnings = requireSuffix(target, imageSuffixes()) == ".png"
                          ? writeMask(target, Mask::whereNonZero(plain), options)
                          : writeImage(target, plain, options);
  if (scene.georeference.placed()) warnings.push_back(georeferenceLost(target));
  return warnings;
}

std::vector<ClassSize> measureMap(const ClassMap& map, const SceneInfo& scene) {
  const auto counts = map.counts();
  const auto ground = Ground::of(scene);
  const bool known = ground && ground->hasAreas();
  const auto areas = known ? ground->areasOf(map) : std::array<double, 256>();
  std::vector<ClassSize> sizes;
  for (const MapClass& kind : map.classes) {
    const std::size_t value = sizes.size() + 1;
    sizes.push_back({kind.name, counts[value], known ? std::optional(areas[value]) : std::nullopt});
  }
  return sizes;
}

}  // namespace isofront
