#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/image/mask.h"
#include "core/io/medical/source.h"

namespace isofront {

struct WriteOptions {
  /// What the image was made from, if anything. Its files are never replaced, and on its grid a NIfTI file
  /// carries its qform and sform.
  const ImageSource* source = nullptr;
  HeaderKeys keys;  ///< Key/value pairs; NRRD only.
  /// For .nrrd, .mha and TIFF. Default: masks and other one-byte images only.
  std::optional<bool> compress;
  Progress progress;
  /// Whether the voxels are in the units of the source, so that a radar scene keeps them and its bands'
  /// names.
  bool sourceValues = false;
  std::map<std::int64_t, std::string> valueNames;  ///< Of labels, for their polygons.
};

/// ".nii.gz", ".nii", ".nrrd" and so on.
const std::vector<std::string>& imageSuffixes();

/// For a command to call before it computes: checkOutput(), and that the suffix names an image format.
/// With a `grid`, also that the format can hold it.
void checkImageOutput(const std::filesystem::path& target, const Paths& inputs = {},
                      const std::optional<Geometry>& grid = {});

/// Writes safely (see safe_write.h), in the image's own pixel type and the format that the suffix names.
/// Throws UsageError where the format cannot hold the image. The warnings say what other programs will miss.
Warnings writeImage(const std::filesystem::path& target, const Image& image,
                    const WriteOptions& options = {});

/// The warning for a result of a georeferenced image in a format that cannot say where it lies.
std::string georeferenceLost(const std::filesystem::path& target);

/// Several channels of one grid and type, as a leading `list` axis. More than one needs NRRD, or GeoTIFF.
Warnings writeChannels(const std::filesystem::path& target, const std::vector<Image>& channels,
                       const WriteOptions& options = {});

/// As uint8: 0 outside and 1 inside, or 255 in PNG.
Warnings writeMask(const std::filesystem::path& target, const Mask& mask, const WriteOptions& options = {});

}  // namespace isofront
