#pragma once

#include <gdal.h>
#include <ogr_srs_api.h>

#include "core/io/geo/gdal_module.h"

namespace isofront::geo {

template <auto Release>
struct Releasing {
  template <class Handle>
  void operator()(Handle handle) const {
    Release(handle);
  }
};
/// Owns one of GDAL's handles.
template <class Handle, auto Release>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Releasing<Release>>;

using Dataset = Owned<GDALDatasetH, GDALClose>;
using Crs = std::shared_ptr<void>;

/// Throws "WHAT (GDAL's latest message)" unless `done`.
void require(bool done, std::string_view what);

GDALDataType gdalType(PixelType type);
/// A dataset over a 2D image's own pixels.
Dataset wrapImage(const Image& image);
/// With x first, as in a transform. Null for an empty text.
Crs parseCrs(const std::string& text);
/// Empty for null.
std::string wktOf(OGRSpatialReferenceH crs);

/// A file in GDAL's memory, which goes with this object.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view suffix);
  ~MemoryFile();
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  [[nodiscard]] const char* name() const { return name_.c_str(); }

 private:
  std::string name_;
};

// The members of GdalModule.
std::shared_ptr<const Raster> openRaster(const std::filesystem::path& file);
std::shared_ptr<const Raster> openSafe(const std::filesystem::path& product);
std::shared_ptr<const Raster> openDimap(const std::filesystem::path& header);
PositionMap pixelsToMap(const Georeference& from, const std::string& crs);
PositionMap mapToPixels(const std::string& crs, const Georeference& to);
bool sameCrs(const std::string& first, const std::string& second);
std::string crsName(const std::string& crs);
bool isGeographic(const std::string& crs);
void warp(const Image& source, Image& target, const PositionMap& toSource, double scale,
          Resampling resampling);
void writeGeoTiff(const std::filesystem::path& file, const RasterLayout& layout, const BandSource& source,
                  const Progress& progress);
std::string encodePolygons(const Image& values, const PolygonLayout& layout, const Progress& progress);
void burnPolygons(const std::filesystem::path& file, const std::string& text, const Georeference& grid,
                  Image& mask);

}  // namespace isofront::geo
