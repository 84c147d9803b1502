#pragma once

// What core/io/geo_gdal offers, under the symbol `isofrontGdalModule`. Its errors are clauses that name no
// file.

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <span>

#include "core/base/progress.h"
#include "core/image/image.h"
#include "core/io/geo/resampling.h"
#include "core/scene/georeference.h"

namespace isofront::geo {

struct RasterBand {
  std::string name;  ///< Empty if the file gives none.
  std::string unit;  ///< As the file spells it.
  Size size{};
  PixelType type = PixelType::Float32;  ///< Of a sample, or of each part of a complex one.
  bool complex = false;
  std::optional<double> noData;
  double scale = 1;  ///< value = scale × stored + offset.
  double offset = 0;
  bool masked = false;  ///< Whether an alpha band or a mask says which pixels hold data.
  bool overviews = false;
  std::int64_t blockRows = 1;
  Georeference georeference;

  [[nodiscard]] bool wholeNumbers() const { return type < PixelType::Float32 && scale == 1; }
};

/// An open file or product. Any number of threads may read at once.
class Raster {
 public:
  virtual ~Raster() = default;

  std::string format;
  std::vector<std::filesystem::path> files;
  std::vector<RasterBand> bands;
  bool colour = false;      ///< The first three bands are red, green and blue.
  bool sequential = false;  ///< Several threads would each have to unpack the file from its start.
  std::optional<double> looks;

  /// Every `step`th pixel of a window, as `type`, into rows that are `stride` values apart. Complex samples
  /// give their magnitude, and need float32.
  virtual void read(std::size_t band, const Region& window, std::int64_t step, PixelType type, void* target,
                    std::int64_t stride) const = 0;
  /// Likewise the mask, which is 0 where there is no data.
  [[nodiscard]] virtual std::vector<std::uint8_t> readMask(std::size_t band, const Region& window,
                                                           std::int64_t step) const = 0;
};

/// A column and a row from the first pixel's outer corner, or x and y, or longitude and latitude.
using Position = std::array<double, 2>;

/// Moves positions in place; one that has no counterpart becomes NaN. Any number of threads may call it.
using PositionMap = std::function<void(std::span<Position>)>;

/// Fills a window of one band.
using BandSource = std::function<Image(std::size_t band, const Region& window)>;

struct RasterLayout {
  Size size{};  ///< The third is the number of bands.
  PixelType type = PixelType::Float32;
  Georeference georeference;
  std::optional<double> noData;  ///< NaN is written as this.
  std::vector<std::string> bandNames;
  std::string unit;
  std::vector<std::array<std::uint8_t, 3>> palette;
  std::map<std::string, std::string> notes;
  bool compress = false;
};

struct PolygonLayout {
  std::string driver;  ///< "GPKG" or "GeoJSON".
  Georeference georeference;
  std::map<std::int64_t, std::string> names;  ///< Of the values that get polygons.
  /// The square kilometres of a row from its start up to a column. Empty where they are unknown.
  std::function<double(std::int64_t column, std::int64_t row)> areaUpTo;
};

struct GdalModule {
  /// A GeoTIFF, or an ENVI data file.
  std::shared_ptr<const Raster> (*openRaster)(const std::filesystem::path& file);
  /// A Sentinel-1 product's folder or zip file.
  std::shared_ptr<const Raster> (*openSafe)(const std::filesystem::path& product);
  /// A BEAM-DIMAP header.
  std::shared_ptr<const Raster> (*openDimap)(const std::filesystem::path& header);

  /// From pixels to coordinates in a CRS, which is WKT or an "EPSG:" code; by default the georeference's own.
  /// Control points are joined by a thin-plate spline, which passes through each of them.
  PositionMap (*pixelsToMap)(const Georeference& from, const std::string& crs);
  PositionMap (*mapToPixels)(const std::string& crs, const Georeference& to);
  bool (*sameCrs)(const std::string& first, const std::string& second);
  /// Such as "WGS 84 / UTM zone 31N (EPSG:32631)".
  std::string (*crsName)(const std::string& crs);
  bool (*isGeographic)(const std::string& crs);

  /// Resamples a float32 window into another that is all NaN. `toSource` maps between the two windows'
  /// pixels, and `scale` is the target's pixels for each of the source's.
  void (*warp)(const Image& source, Image& target, const PositionMap& toSource, double scale,
               Resampling resampling);

  /// Writes, and checks that every block is in the file.
  void (*writeGeoTiff)(const std::filesystem::path& file, const RasterLayout& layout,
                       const BandSource& source, const Progress& progress);
  /// The bytes of the file. Pixels of one value that share a side form a polygon.
  std::string (*encodePolygons)(const Image& values, const PolygonLayout& layout, const Progress& progress);
  /// Sets to 1 the bytes of `mask` whose centres lie in the file's polygons. `text` is the file, if it is
  /// text.
  void (*burnPolygons)(const std::filesystem::path& file, const std::string& text, const Georeference& grid,
                       Image& mask);
};

/// Loads the module at the first call. Throws Error if it is not installed.
const GdalModule& gdalModule();

/// Runs a step of the module, and turns its clause into the Error "Cannot VERB 'NAME': CLAUSE."
void namingFailure(std::string_view verb, const std::string& name, const std::function<void()>& step);

}  // namespace isofront::geo
