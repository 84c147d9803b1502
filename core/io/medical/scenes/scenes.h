#pragma once

// How readImage() and writeImage() hand radar scenes and georeferenced images to GDAL.

#include "core/io/medical/contents.h"
#include "core/io/medical/write.h"

namespace isofront::medical {

/// Whether a TIFF has GeoTIFF's or GDAL's tags, complex samples, or a file beside it that places it.
bool isGeoTiff(const std::filesystem::path& path);

/// A volume of 2D images of one size and type.
Image stackedSlices(const std::vector<Image>& slices);

Contents openSceneContents(const std::filesystem::path& path, const ReadOptions& options);

/// Makes a radar scene of an image in any other format, whose units the options state.
void declareScene(LoadedImage& loaded, const std::filesystem::path& path, const ReadOptions& options);

/// Whether the image belongs to a scene, and the target's suffix names a format that GDAL writes.
bool writesAsScene(const std::filesystem::path& target, const Geometry& grid, const WriteOptions& options);
Warnings writeAsScene(const std::filesystem::path& target, const std::vector<Image>& channels, bool mask,
                      const WriteOptions& options);

}  // namespace isofront::medical
