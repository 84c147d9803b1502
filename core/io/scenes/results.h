#pragma once

#include "core/base/progress.h"
#include "core/io/files/safe_write.h"
#include "core/scene/class_map.h"

namespace isofront {

/// For a command to call before it computes: that the suffix names a format that can hold the scene's result,
/// and checkOutput() against the scene's files.
void checkMapOutput(const std::filesystem::path& target, const SceneInfo& scene);

/// Writes safely. A GeoTIFF keeps the georeference and has 255 for no data; .gpkg and .geojson get polygons.
/// In other image formats no data is 0, and PNG has 255 for every class.
Warnings writeMap(const std::filesystem::path& target, const ClassMap& map, const SceneInfo& scene,
                  const Progress& progress = {});

struct ClassSize {
  std::string name;
  std::int64_t pixels = 0;
  std::optional<double> squareKilometres;  ///< Geodesic, where the scene is georeferenced.
};

/// One for each class, in order.
std::vector<ClassSize> measureMap(const ClassMap& map, const SceneInfo& scene);

}  // namespace isofront
