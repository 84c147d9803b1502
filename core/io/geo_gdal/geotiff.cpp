#include <cpl_conv.h>
#include <cpl_string.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/io/geo_gdal/support.h"

namespace isofront::geo {
namespace {

constexpr int kTiffTile = 256;
constexpr const char* kUnwritten = "GDAL could not write it";

/// Keeps GDAL from leaving a second file beside the temporary one.
struct WithoutSidecars {
  WithoutSidecars() { CPLSetThreadLocalConfigOption("GDAL_PAM_ENABLED", "NO"); }
  ~WithoutSidecars() { CPLSetThreadLocalConfigOption("GDAL_PAM_ENABLED", nullptr); }
};

Dataset createTiff(const std::filesystem::path& file, const RasterLayout& layout) {
  CPLStringList options;
  options.AddString("INTERLEAVE=BAND").AddString("BIGTIFF=IF_SAFER");
  options.AddString(layout.palette.empty() ? "PHOTOMETRIC=MINISBLACK" : "PHOTOMETRIC=PALETTE");
  if (std::min(layout.size[0], layout.size[1]) > kTiffTile) options.AddString("TILED=YES");
  if (layout.compress)
    options.AddString("COMPRESS=DEFLATE").AddString("ZLEVEL=1").AddString("NUM_THREADS=ALL_CPUS");
  Dataset dataset(GDALCreate(GDALGetDriverByName("GTiff"), file.c_str(), static_cast<int>(layout.size[0]),
                             static_cast<int>(layout.size[1]), static_cast<int>(layout.size[2]),
                             gdalType(layout.type == PixelType::Int8 ? PixelType::Int16 : layout.type),
                             options.List()));
  require(dataset != nullptr, kUnwritten);
  return dataset;
}

void placeTiff(GDALDatasetH dataset, const Georeference& place) {
  const Crs crs = parseCrs(place.crs);
  if (place.pixelIsPoint) GDALSetMetadataItem(dataset, GDALMD_AREA_OR_POINT, GDALMD_AOP_POINT, nullptr);
  if (!place.points.empty()) {
    std::string none;
    std::vector<GDAL_GCP> points;
    points.reserve(place.points.size());
    for (const ControlPoint& point : place.points)
      points.push_back({none.data(), none.data(), point.column, point.row, point.x, point.y, point.height});
    require(GDALSetGCPs2(dataset, static_cast<int>(points.size()), points.data(), crs.get()) == CE_None,
            kUnwritten);
    return;
  }
  if (auto transform = place.transform)
    require(GDALSetGeoTransform(dataset, transform->data()) == CE_None, kUnwritten);
  if (crs) require(GDALSetSpatialRef(dataset, crs.get()) == CE_None, kUnwritten);
}

void describeTiff(GDALDatasetH dataset, const RasterLayout& layout) {
  for (const auto& [key, text] : layout.notes)
    GDALSetMetadataItem(dataset, key.c_str(), text.c_str(), nullptr);
  for (int n = 0; n < layout.size[2]; ++n) {
    GDALRasterBandH band = GDALGetRasterBand(dataset, n + 1);
    if (layout.noData) GDALSetRasterNoDataValue(band, *layout.noData);
    if (!layout.unit.empty()) GDALSetRasterUnitType(band, layout.unit.c_str());
    if (n < std::ssize(layout.bandNames)) GDALSetDescription(band, layout.bandNames[n].c_str());
  }
  if (layout.palette.empty()) return;
  const Owned<GDALColorTableH, GDALDestroyColorTable> table(GDALCreateColorTable(GPI_RGB));
  int index = 0;
  for (const auto& colour : layout.palette) {
    const GDALColorEntry entry{colour[0], colour[1], colour[2], 255};
    GDALSetColorEntry(table.get(), index++, &entry);
  }
  GDALSetRasterColorTable(GDALGetRasterBand(dataset, 1), table.get());
}

Image withNoDataValue(const Image& rows, const std::optional<double>& noData) {
  if (rows.type() == PixelType::Int8) return rows.toFloat();
  if (!noData || std::isnan(*noData) || rows.type() < PixelType::Float32) return rows;
  Image marked(rows.geometry(), PixelType::Float64);
  rows.visit([&](auto values) {
    std::transform(values.begin(), values.end(), marked.voxels<double>().begin(),
                   [&](double value) { return std::isnan(value) ? *noData : value; });
  });
  return marked;
}

/// A block that did not reach the disk has no length, or ends beyond the file.
void checkBlocks(const std::filesystem::path& file, const RasterLayout& layout) {
  constexpr std::array<const char*, 2> kDrivers = {"GTiff", nullptr};
  const Dataset dataset(GDALOpenEx(file.c_str(), GDAL_OF_RASTER, kDrivers.data(), nullptr, nullptr));
  constexpr const char* kShort = "it did not read back as written. Check the space left on the disk";
  require(dataset && GDALGetRasterCount(dataset.get()) == layout.size[2], kShort);
  const auto length = static_cast<GIntBig>(std::filesystem::file_size(file));
  for (int number = 1; number <= layout.size[2]; ++number) {
    GDALRasterBandH band = GDALGetRasterBand(dataset.get(), number);
    int width = 0;
    int height = 0;
    GDALGetBlockSize(band, &width, &height);
    const Region blocks{{},
                        {(layout.size[0] + width - 1) / width, (layout.size[1] + height - 1) / height, 1}};
    forEachVoxel(blocks, [&](const Index& block) {
      const auto field = [&](const char* name) {
        const char* text = GDALGetMetadataItem(
            band, fmt::format("BLOCK_{}_{}_{}", name, block[0], block[1]).c_str(), "TIFF");
        return text != nullptr ? CPLAtoGIntBig(text) : 0;
      };
      require(field("SIZE") > 0 && field("OFFSET") + field("SIZE") <= length, kShort);
    });
  }
}

}  // namespace

void writeGeoTiff(const std::filesystem::path& file, const RasterLayout& layout, const BandSource& source,
                  const Progress& progress) {
  const WithoutSidecars alone;
  CPLErrorReset();
  Dataset dataset = createTiff(file, layout);
  placeTiff(dataset.get(), layout.georeference);
  describeTiff(dataset.get(), layout);
  const auto [width, height, bands] = layout.size;
  const std::int64_t strip =
      kTiffTile * std::max<std::int64_t>(1, (std::int64_t{1} << 24) / (width * kTiffTile));
  for (int n = 0; n < bands; ++n) {
    GDALRasterBandH band = GDALGetRasterBand(dataset.get(), n + 1);
    for (std::int64_t top = 0; top < height; top += strip) {
      progress.report(static_cast<double>(n * height + top) / static_cast<double>(bands * height));
      const int rows = static_cast<int>(std::min(strip, height - top));
      Image values = withNoDataValue(source(n, {{0, top, 0}, {width, top + rows, 1}}), layout.noData);
      require(GDALRasterIO(band, GF_Write, 0, static_cast<int>(top), static_cast<int>(width), rows,
                           values.bytes().data(), static_cast<int>(width), rows, gdalType(values.type()), 0,
                           0) == CE_None &&
                  GDALFlushRasterCache(band) == CE_None,
              kUnwritten);
    }
  }
  CPLErrorReset();
  dataset.reset();
  require(CPLGetLastErrorType() != CE_Failure, kUnwritten);
  checkBlocks(file, layout);
}

}  // namespace isofront::geo
