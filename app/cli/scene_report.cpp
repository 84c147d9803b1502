#include "app/cli/scene_report.h"

#include <cmath>

#include "core/io/geo/ground.h"
#include "core/scene/looks.h"

namespace isofront::cli {
namespace {

Report describePlace(const SceneInfo& info) {
  const Georeference& place = info.georeference;
  Report report{{"georeferencing", place.transform ? "affine" : place.placed() ? "control points" : "none"}};
  if (place.transform) report["transform"] = *place.transform;
  if (!place.points.empty()) report["control_points"] = place.points.size();
  const auto ground = Ground::of(info);
  if (!ground) return report;
  if (!ground->crsName().empty()) report["crs"] = ground->crsName();
  if (!ground->hasAreas()) return report;
  const double pixel = ground->meanPixelArea();
  report["centre_degrees"] = ground->degrees({info.grid.size[0] / 2, info.grid.size[1] / 2, 0});
  report["pixel_metres"] = 1000 * std::sqrt(pixel);
  report["area_km2"] = pixel * static_cast<double>(info.grid.voxelCount());
  return report;
}

}  // namespace

Report describeScene(const SceneSource& scene) {
  const SceneInfo& info = scene.info;
  Report report = describePlace(info);
  if (!info.bands.empty()) report["bands"] = info.bands;
  if (scene.whole && scene.whole->band().noData) report["no_data"] = *scene.whole->band().noData;
  if (!scene.radar) return report;
  report.update({{"units", unitsName(info.units)},
                 {"units_guessed", info.unitsGuessed},
                 {"calibrated", info.calibrated}});
  if (scene.values.geometry().is2d())
    report["looks"] = info.looks ? *info.looks : estimateLooks(*sceneOf(scene.values, info.units));
  return report;
}

}  // namespace isofront::cli
