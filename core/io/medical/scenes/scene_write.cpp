#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/image/runs.h"
#include "core/io/geo/geo_write.h"
#include "core/io/medical/scenes/scene_source.h"
#include "core/io/medical/scenes/scenes.h"
#include "core/scene/class_map.h"

namespace isofront::medical {
namespace {

/// Bytes with 255 where the scene has no data. A mask's other values become 0 and 1.
Image withGapsMarked(const Image& bytes, const Image& scene, bool mask) {
  Image marked = bytes.clone();
  const std::span<std::uint8_t> values = marked.voxels<std::uint8_t>();
  if (mask) std::ranges::transform(values, values.begin(), [](std::uint8_t value) { return value != 0; });
  if (scene.geometry().size != bytes.geometry().size) return marked;
  scene.visit([&](auto pixels) {
    // What was drawn into a gap is the user's, and stays.
    std::ranges::transform(values, pixels, values.begin(), [](std::uint8_t value, auto pixel) {
      return value == 0 && std::isnan(pixel) ? ClassMap::kNoData : value;
    });
  });
  return marked;
}

Warnings writeScenePolygons(const std::filesystem::path& target, const Image& image, bool mask,
                            const WriteOptions& options) {
  if (!image.geometry().is2d() || image.type() >= PixelType::Float32)
    throw UsageError(fmt::format("Cannot write '{}': polygons are made from the mask or labels of one slice.",
                                 target.string()));
  const Image values = mask ? withGapsMarked(image, {}, true) : image;
  std::map<std::int64_t, std::string> names;
  values.visit([&](auto pixels) {
    forEachValueRun(values.geometry().region(), pixels.data(), [&](const Index&, std::int64_t, auto value) {
      names.try_emplace(static_cast<std::int64_t>(value), "inside");
    });
  });
  for (auto& [value, name] : names) {
    const auto given = options.valueNames.find(value);
    if (!mask) name = given != options.valueNames.end() ? given->second : fmt::format("Label {}", value);
  }
  return writePolygons(target, values, names, options.source->scene->info, options.progress);
}

/// Says what the numbers are, and stores a band that is passed on unchanged as it came.
void describeValues(geo::RasterLayout& layout, const SceneSource& scene, const Image& first) {
  const SceneInfo& info = scene.info;
  if (scene.radar) layout.unit = unitsLabel(info);
  if (first.geometry().is2d()) layout.bandNames = bandLabels(info, layout.size[2]);
  if (!scene.whole || first.bytes().data() != scene.values.bytes().data()) return;
  const geo::RasterBand& stored = scene.whole->band();
  if (stored.noData && !stored.complex && stored.scale == 1 && stored.offset == 0 &&
      info.units == scene.whole->info().units) {
    layout.type = stored.type;
    layout.noData = stored.noData;
  }
}

}  // namespace

bool writesAsScene(const std::filesystem::path& target, const Geometry& grid, const WriteOptions& options) {
  const SceneSource* scene = options.source != nullptr ? options.source->scene.get() : nullptr;
  const bool onScene = scene != nullptr && grid.size[0] == scene->info.grid.size[0] &&
                       grid.size[1] == scene->info.grid.size[1];
  if (namesPolygons(target) && !onScene)
    throw UsageError(
        fmt::format("Cannot write '{}': polygons are for georeferenced and radar images.", target.string()));
  // An image of another format keeps its spacing in a TIFF of our own.
  return onScene && (namesPolygons(target) || (namesTiff(target) && !scene->info.format.empty()));
}

Warnings writeAsScene(const std::filesystem::path& target, const std::vector<Image>& channels, bool mask,
                      const WriteOptions& options) {
  const SceneSource& scene = *options.source->scene;
  Image first = channels.front();
  if (namesPolygons(target)) return writeScenePolygons(target, first, mask, options);
  const Size size = first.geometry().size;
  geo::RasterLayout layout{.size = {size[0], size[1], size[2] * std::ssize(channels)},
                           .type = first.type(),
                           .georeference = scene.info.georeference,
                           .compress = options.compress.value_or(pixelBytes(first.type()) == 1)};
  if (first.type() >= PixelType::Float32) layout.noData = NAN;
  if (options.sourceValues) {
    describeValues(layout, scene, first);
  } else if (first.type() == PixelType::UInt8 &&
             (mask || !std::ranges::contains(first.voxels<std::uint8_t>(), ClassMap::kNoData))) {
    first = withGapsMarked(first, scene.values, mask);
    layout.noData = ClassMap::kNoData;
  }
  const auto bands = [&](std::size_t band, const Region& window) {
    const std::size_t channel = band / size[2];
    return bandsOfSlices(channel == 0 ? first : channels[channel])(band % size[2], window);
  };
  writeGeoTiff(target, layout, bands, options.progress);
  return {};
}

}  // namespace isofront::medical
