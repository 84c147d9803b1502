#include "core/io/medical/write.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/io/geo/geo_write.h"
#include "core/io/medical/output.h"
#include "core/io/medical/scenes/scene_source.h"
#include "core/io/medical/scenes/scenes.h"

namespace isofront {
namespace {

bool isNrrd(const std::string& suffix) {
  return suffix == ".nrrd" || suffix == ".nhdr";
}

/// PNG holds only 8 and 16 bits without a sign. Other types are converted where no value changes.
Image asPngType(const std::filesystem::path& target, const Image& image) {
  if (image.type() == PixelType::UInt8 || image.type() == PixelType::UInt16) return image;
  Image converted(image.geometry(), PixelType::UInt16);
  std::uint16_t* next = converted.voxels<std::uint16_t>().data();
  image.visit([&](auto voxels) {
    for (const double value : voxels) {
      if (!(value >= 0 && value <= UINT16_MAX) || value != std::floor(value)) {
        throw UsageError(
            fmt::format("Cannot write '{}': PNG holds whole numbers from 0 to 65535, and this image has "
                        "{:g}. Use .tif or .nii.gz.",
                        target.string(), value));
      }
      *next++ = static_cast<std::uint16_t>(value);
    }
  });
  return converted;
}

Warnings writeAnyImage(const std::filesystem::path& target, const std::vector<Image>& channels, bool mask,
                       const WriteOptions& options) {
  const auto fits = [&](const Image& channel) {
    return !channel.empty() && channel.type() == channels[0].type() &&
           channel.geometry().size == channels[0].geometry().size;
  };
  if (channels.empty() || !std::ranges::all_of(channels, fits))
    throw std::logic_error("Channels are empty or differ.");
  const Geometry& grid = channels.front().geometry();
  checkImageOutput(target, options.source ? options.source->files : Paths(), grid);
  if (medical::writesAsScene(target, grid, options))
    return medical::writeAsScene(target, channels, mask, options);

  medical::Output output{.target = target,
                         .suffix = requireSuffix(target, imageSuffixes()),
                         .channels = channels,
                         .options = options};
  const std::string& suffix = output.suffix;
  if (channels.size() > 1 && !isNrrd(suffix)) {
    throw UsageError(fmt::format("Cannot write '{}': several channels need .nrrd.", target.string()));
  }
  // A header with two axes cannot place a slice in space, and Slicer's keys assume three.
  const bool wasFlat = options.source ? options.source->dimensions == 2 : !grid.orientationKnown;
  const bool keepsPlace = suffix.starts_with(".nii") || (medical::isFlat(grid) && !grid.orientationKnown);
  output.dimensions = grid.is2d() && wasFlat && keepsPlace && options.keys.empty() ? 2 : 3;
  output.compress = options.compress.value_or(pixelBytes(channels.front().type()) == 1);
  if (mask) output.inside = suffix == ".png" ? 255 : 1;

  if (suffix.starts_with(".nii")) {
    writeNifti(output);
  } else if (isNrrd(suffix)) {
    writeNrrd(output);
  } else if (suffix.starts_with(".mh")) {
    writeMetaImage(output);
  } else {
    if (suffix == ".png") output.channels = {asPngType(target, channels.front())};
    (suffix == ".png" ? medical::writePng : medical::writeTiff)(output);
    if (grid.orientationKnown) {
      return {fmt::format(
          "Other programs will not see the position and orientation of '{}'. NIfTI and NRRD keep them.",
          target.filename().string())};
    }
  }
  if (options.source && options.source->scene && options.source->scene->info.georeference.placed())
    return {georeferenceLost(target)};
  return {};
}

}  // namespace

const std::vector<std::string>& imageSuffixes() {
  static const std::vector<std::string> kSuffixes = {".nii.gz", ".nii", ".nrrd", ".nhdr", ".mha",
                                                     ".mhd",    ".tif", ".tiff", ".png"};
  return kSuffixes;
}

void checkImageOutput(const std::filesystem::path& target, const Paths& inputs,
                      const std::optional<Geometry>& grid) {
  if (!namesPolygons(target) && requireSuffix(target, imageSuffixes()) == ".png" && grid && !grid->is2d()) {
    throw UsageError(
        fmt::format("Cannot write '{}': PNG holds one slice, and this image has {}. Use .nii.gz or .tif.",
                    target.string(), grid->size[2]));
  }
  checkOutput(target, inputs);
}

std::string georeferenceLost(const std::filesystem::path& target) {
  return fmt::format("'{}' does not say where on the map it lies. GeoTIFF (.tif) does.",
                     target.filename().string());
}

Warnings writeImage(const std::filesystem::path& target, const Image& image, const WriteOptions& options) {
  return writeAnyImage(target, {image}, false, options);
}

Warnings writeChannels(const std::filesystem::path& target, const std::vector<Image>& channels,
                       const WriteOptions& options) {
  return writeAnyImage(target, channels, false, options);
}

Warnings writeMask(const std::filesystem::path& target, const Mask& mask, const WriteOptions& options) {
  return writeAnyImage(target, {mask.image()}, true, options);
}

}  // namespace isofront
