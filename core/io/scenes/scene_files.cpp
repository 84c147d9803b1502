#include "core/io/scenes/scene_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "core/io/geo/scene_file.h"
#include "core/io/medical/contents.h"
#include "core/io/medical/scenes/scene_source.h"
#include "core/io/medical/scenes/scenes.h"
#include "core/io/scenes/later_date.h"
#include "core/scene/fill.h"
#include "core/scene/sample.h"

namespace isofront {
namespace {

bool beginsAsTiff(const std::filesystem::path& path) {
  std::error_code absent;
  std::string start(4, '\0');
  if (!std::filesystem::is_regular_file(path, absent) ||
      !std::ifstream(path, std::ios::binary).read(start.data(), 4))
    return false;
  return medical::isTiffStart(start);
}

}  // namespace

bool isSceneFile(const std::filesystem::path& path) {
  try {
    return isSarProduct(path) || (beginsAsTiff(path) && medical::isGeoTiff(path));
  } catch (const medical::Unreadable&) {
    return false;
  }
}

ScenePointer openScene(const std::filesystem::path& path, const BandChoice& options, Warnings& warnings) {
  if (!beginsAsTiff(path) && !isSarProduct(path)) {
    const LoadedImage loaded = readImage(path, {.band = options.band, .units = options.units});
    warnings.append_range(loaded.warnings);
    const ScenePointer picture = sceneOf(
        loaded.image, {.name = path.string(), .format = loaded.source.format, .files = loaded.source.files});
    return sceneWithUnits(withoutFill(*picture).value_or(loaded.image), options.units, picture->info());
  }
  const SceneFile file(path);
  if (!options.band.empty()) return file.scene(file.bandNamed(options.band), options.units);
  const std::vector<std::string>& polarisations = file.polarisations();
  const auto cross = std::ranges::find_if(polarisations, isCrossPolarised);
  const bool preferred = options.preferCrossPolarised && cross != polarisations.end();
  ScenePointer scene = file.scene(preferred ? cross - polarisations.begin() : 0, options.units);
  const SceneInfo& info = scene->info();
  if (preferred ? std::ranges::count(polarisations, *cross) > 1 : info.bands.size() > 1)
    warnings.push_back(bandChoiceWarning(info));
  return scene;
}

std::string bandChoiceWarning(const SceneInfo& scene) {
  return fmt::format("'{}' has {} bands; band {} is used.", scene.name, scene.bands.size(),
                     scene.bands[scene.band]);
}

void stackDates(LoadedImage& first, const Paths& dates, const ReadOptions& options) {
  const Geometry grid = first.image.geometry();
  if (!first.source.scene || !grid.is2d())
    throw UsageError("Only radar scenes of one slice can be stacked. For a plain picture, state its units.");
  SceneSource stack = *first.source.scene;
  std::vector<Image> slices{first.image.toFloat()};
  for (const std::filesystem::path& path : dates) {
    options.progress.report(0);
    const ScenePointer scene = openLaterDate(path, stack.info, {options.band, options.units}, first.warnings);
    Image values = scene->values(grid.region());
    if (scene->info().units != stack.info.units)
      convertUnits(values.voxels<float>(), scene->info().units, stack.info.units);
    slices.push_back(values);
    first.source.files.append_range(scene->info().files);
  }
  stack.values = medical::stackedSlices(slices);
  stack.whole = nullptr;
  first.image = stack.values;
  first.parts = {stack.values};
  first.source.grid = stack.values.geometry();
  first.source.dimensions = 3;
  first.source.channels = 1;
  first.source.scene = std::make_shared<SceneSource>(std::move(stack));
}

}  // namespace isofront
