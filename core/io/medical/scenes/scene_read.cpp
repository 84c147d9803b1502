#include <algorithm>
#include <cmath>

#include "core/io/files/parallel.h"
#include "core/io/geo/scene_file.h"
#include "core/io/geo/warp.h"
#include "core/io/medical/pictures/tiff_file.h"
#include "core/io/medical/scenes/scene_source.h"
#include "core/io/medical/scenes/scenes.h"
#include "core/scene/sample.h"

namespace isofront::medical {
namespace {

/// Labels have no gaps: no data is the background.
Image withoutGaps(Image labels) {
  if (labels.type() < PixelType::Float32) return labels;
  visitPixelType(labels.type(), [&]<class T>(T /*zero*/) {
    std::ranges::replace_if(labels.voxels<T>(), [](T value) { return std::isnan(value); }, T{0});
  });
  return labels;
}

void toDecibels(Image& image, const SceneInfo& scene) {
  if (scene.units == SarUnits::Decibels) return;
  const float lowest = floorDecibels(*sceneOf(image, scene));
  const std::span<float> values = image.voxels<float>();
  constexpr std::int64_t kPiece = 1 << 18;
  forEachInParallel((std::ssize(values) + kPiece - 1) / kPiece, {},
                    [&](std::int64_t n, int, const Progress&) {
                      const std::span<float> piece =
                          values.subspan(n * kPiece, std::min(kPiece, std::ssize(values) - n * kPiece));
                      convertUnits(piece, scene.units, SarUnits::Decibels);
                      for (float& value : piece) value = std::max(value, lowest);
                    });
}

/// Reads the bands of one file as the options ask.
class BandReader {
 public:
  BandReader(const std::filesystem::path& path, ReadOptions options)
      : file_(path), options_(std::move(options)) {}

  [[nodiscard]] const SceneFile& file() const { return file_; }

  [[nodiscard]] SceneSource read(std::size_t band, const Progress& progress) const {
    const bool asStored = options_.labels || options_.sceneValues == SceneValues::Stored;
    const bool radar = !file_.raster().colour && options_.sceneValues != SceneValues::Plain;
    const auto scene = file_.scene(band, options_.units, radar && !asStored);
    SceneSource source{
        .info = scene->info(), .radar = radar, .whole = scene, .window = scene->grid().region()};
    const SceneSource* onto = options_.onto != nullptr ? options_.onto->scene.get() : nullptr;
    if (onto != nullptr && onto->info.georeference.placed() && source.info.georeference.placed() &&
        !sameMapGrid(source.info, onto->info)) {
      const ScenePointer warped = warpedOnto(
          scene, onto->info, options_.labels || onto->step > 1 ? Resampling::Nearest : Resampling::Linear);
      source = {
          .info = warped->info(), .radar = source.radar, .values = warped->values(warped->grid().region())};
    } else if (asStored && !options_.window) {
      checkLimits(scene->grid().size, 1, pixelBytes(scene->band().type));
      source.values = scene->stored(progress);
    } else {
      readWindow(source, progress);
    }
    if (options_.labels) source.values = withoutGaps(source.values);
    if (options_.sceneValues == SceneValues::Decibels && source.radar) {
      toDecibels(source.values, source.info);
      source.info.units = SarUnits::Decibels;
      source.info.unitsGuessed = false;
      source.info.wholeNumbers = false;
    }
    return source;
  }

 private:
  void readWindow(SceneSource& source, const Progress& progress) const {
    source.window = options_.window.value_or(source.window).intersection(source.window);
    if (source.window.voxelCount() == 0) throw UsageError("The window lies outside the scene.");
    if (options_.mostPixels > 0) {
      const double excess =
          static_cast<double>(source.window.voxelCount()) / static_cast<double>(options_.mostPixels);
      // Coarser than would just fit, since an overview is only for finding the way.
      if (excess > 1) source.step = std::llround(std::ceil(1.5 * std::sqrt(excess)));
    }
    if (source.step == 1) checkLimits(source.window.size(), 1, sizeof(float));
    source.values = source.whole->overview(source.window, source.step, progress);
    source.info.grid = source.values.geometry();
    if (source.step > 1) source.info.looks.reset();
    source.info.georeference = source.info.georeference.cropped(source.window, source.step);
  }

  SceneFile file_;
  ReadOptions options_;
};

}  // namespace

bool isGeoTiff(const std::filesystem::path& path) {
  // The pixel scale, tie points, transform and keys of GeoTIFF; GDAL's metadata and no-data value.
  constexpr std::array<std::uint32_t, 6> kGeoTags = {33550, 33922, 34264, 34735, 42112, 42113};
  const TiffFile file(path, "rmO");
  for (int n = 0; n < TIFFGetTagListCount(file.tiff); ++n) {
    if (std::ranges::contains(kGeoTags, TIFFGetTagListEntry(file.tiff, n))) return true;
  }
  const auto format = file.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
  return format == SAMPLEFORMAT_COMPLEXINT || format == SAMPLEFORMAT_COMPLEXIEEEFP ||
         std::filesystem::exists(std::filesystem::path(path).replace_extension(".tfw")) ||
         std::filesystem::exists(path.string() + ".aux.xml");
}

Image stackedSlices(const std::vector<Image>& slices) {
  Geometry grid = slices.front().geometry();
  grid.size[2] = std::ssize(slices);
  Image volume(grid, slices.front().type());
  auto next = volume.bytes().begin();
  for (const Image& slice : slices) next = std::ranges::copy(slice.bytes(), next).out;
  return volume;
}

Contents openSceneContents(const std::filesystem::path& path, const ReadOptions& options) {
  const auto reader = std::make_shared<BandReader>(path, options);
  const geo::Raster& raster = reader->file().raster();
  Contents contents{.source = {.format = raster.format,
                               .files = raster.files,
                               .dimensions = 2,
                               .channels = std::ssize(raster.bands),
                               .colour = raster.colour},
                    .hasBands = true};
  const bool stacked = options.band == "all";
  if (stacked) {
    contents.source = {.format = raster.format, .files = raster.files};
    contents.namedChannel = 0;
  } else if (!options.band.empty() && !options.channel) {
    contents.namedChannel = reader->file().bandNamed(options.band);
  }
  contents.read = [reader, stacked](Contents& self, Selection selection, const Progress& progress) {
    if (stacked) selection.channels = std::ssize(reader->file().raster().bands);
    std::vector<Image> parts;
    const double share = 1 / static_cast<double>(selection.channels);
    for (std::int64_t n = 0; n < selection.channels; ++n) {
      const auto stage = static_cast<double>(n) * share;
      SceneSource band = reader->read(selection.firstChannel + n, progress.stage(stage, stage + share));
      if (n > 0 && band.values.geometry().size != self.placement.size) {
        self.warnings.emplace_back("Bands of another size than the first were left out.");
        break;
      }
      parts.push_back(band.values);
      if (n > 0) continue;
      checkLimits(band.values.geometry().size, selection.channels, pixelBytes(band.values.type()));
      self.placement.size = band.values.geometry().size;
      if (band.whole == nullptr)
        self.warnings.push_back(fmt::format("'{}' was warped onto the image's grid.", band.info.name));
      if (band.radar) self.source.unit = band.info.units == SarUnits::Decibels ? "dB" : "";
      self.source.scene = std::make_shared<SceneSource>(std::move(band));
    }
    if (!std::ranges::all_of(parts, [&](const Image& part) { return part.type() == parts[0].type(); }))
      for (Image& part : parts) part = part.toFloat();
    if (!stacked) return parts;
    SceneSource stack = *self.source.scene;
    stack.values = stackedSlices(parts);
    stack.whole = nullptr;
    self.placement.size = stack.values.geometry().size;
    self.source.scene = std::make_shared<SceneSource>(stack);
    return std::vector{stack.values};
  };
  return contents;
}

void declareScene(LoadedImage& loaded, const std::filesystem::path& path, const ReadOptions& options) {
  if (options.units == SarUnits::Complex)
    throw UsageError(fmt::format("'{}' holds real numbers, so its units cannot be complex.", path.string()));
  const Geometry grid = loaded.image.geometry();
  const Image slice = loaded.image.cropped({{}, {grid.size[0], grid.size[1], 1}});
  SceneSource source{
      .info = sceneWithUnits(slice, options.units, {.name = path.string(), .files = loaded.source.files})
                  ->info()};
  if (options.sceneValues == SceneValues::Decibels) {
    for (Image& part : loaded.parts) {
      Image rows = part.toFloat().clone().withGeometry(sceneGrid(grid.size[0], grid.size[1] * grid.size[2]));
      toDecibels(rows, source.info);
      part = rows.withGeometry(grid);
    }
    loaded.image = loaded.parts.front();
    source.info.units = SarUnits::Decibels;
    source.info.wholeNumbers = false;
  }
  source.values = loaded.image;
  loaded.source.unit = source.info.units == SarUnits::Decibels ? "dB" : "";
  loaded.source.scene = std::make_shared<SceneSource>(std::move(source));
}

}  // namespace isofront::medical
