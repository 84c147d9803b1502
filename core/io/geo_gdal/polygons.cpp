#include <cpl_string.h>
#include <gdal_alg.h>
#include <ogr_api.h>

#include <algorithm>
#include <cmath>

#include "core/io/geo_gdal/support.h"

namespace isofront::geo {
namespace {

using Feature = Owned<OGRFeatureH, OGR_F_Destroy>;
using Shape = Owned<OGRGeometryH, OGR_G_DestroyGeometry>;

/// A straight edge is bent by a spline or another projection, so none is left longer than this many pixels.
constexpr double kLongestEdge = 64;

std::vector<Position> cornersOf(OGRGeometryH ring) {
  std::vector<Position> corners(OGR_G_GetPointCount(ring));
  if (!corners.empty())
    OGR_G_GetPoints(ring, corners[0].data(), sizeof(Position), &corners[0][1], sizeof(Position), nullptr, 0);
  return corners;
}

/// Returns whether every corner has a counterpart.
bool movePolygon(OGRGeometryH polygon, const PositionMap& move) {
  for (int n = 0; n < OGR_G_GetGeometryCount(polygon); ++n) {
    OGRGeometryH ring = OGR_G_GetGeometryRef(polygon, n);
    std::vector<Position> corners = cornersOf(ring);
    if (corners.empty()) continue;
    move(corners);
    if (!std::ranges::all_of(corners, [](const Position& at) { return std::isfinite(at[0] + at[1]); }))
      return false;
    OGR_G_SetPoints(ring, static_cast<int>(corners.size()), corners[0].data(), sizeof(Position),
                    &corners[0][1], sizeof(Position), nullptr, 0);
  }
  return true;
}

/// Of a polygon along pixels' sides: each upright side adds or takes away all that lies left of it.
double groundArea(OGRGeometryH polygon, const PolygonLayout& layout) {
  double total = 0;
  for (int n = 0; n < OGR_G_GetGeometryCount(polygon); ++n) {
    const std::vector<Position> corners = cornersOf(OGR_G_GetGeometryRef(polygon, n));
    double area = 0;
    for (std::size_t side = 1; side < corners.size(); ++side) {
      const std::int64_t from = std::llround(corners[side - 1][1]);
      const std::int64_t to = std::llround(corners[side][1]);
      for (std::int64_t row = std::min(from, to); row < std::max(from, to); ++row)
        area += (to > from ? 1 : -1) * layout.areaUpTo(std::llround(corners[side][0]), row);
    }
    total += n == 0 ? std::abs(area) : -std::abs(area);
  }
  return total;
}

void addField(OGRLayerH layer, const char* name, OGRFieldType type) {
  const Owned<OGRFieldDefnH, OGR_Fld_Destroy> field(OGR_Fld_Create(name, type));
  require(OGR_L_CreateField(layer, field.get(), TRUE) == OGRERR_NONE, "GDAL could not add a column");
}

int reportTo(double fraction, const char* /*message*/, void* progress) {
  try {
    static_cast<const Progress*>(progress)->report(fraction);
    return TRUE;
  } catch (const Cancelled&) {
    return FALSE;
  }
}

/// Polygons in pixels, each with its value.
Dataset tracePolygons(const Image& values, Progress progress) {
  Dataset traced(GDALCreate(GDALGetDriverByName("Memory"), "", 0, 0, 0, GDT_Unknown, nullptr));
  OGRLayerH layer = GDALDatasetCreateLayer(traced.get(), "traced", nullptr, wkbPolygon, nullptr);
  addField(layer, "value", OFTInteger);
  const Dataset raster = wrapImage(values);
  GDALRasterBandH band = GDALGetRasterBand(raster.get(), 1);
  CPLErrorReset();
  const CPLErr outcome = GDALPolygonize(band, band, layer, 0, nullptr, reportTo, &progress);
  if (CPLGetLastErrorNo() == CPLE_UserInterrupt) throw Cancelled();
  require(outcome == CE_None, "GDAL could not trace the polygons");
  return traced;
}

OGRLayerH createPolygonLayer(GDALDatasetH dataset, const PolygonLayout& layout) {
  CPLStringList options;
  // GeoJSON is in longitude and latitude, and nine decimals of a degree are a tenth of a millimetre.
  if (layout.driver == "GeoJSON") options.AddString("RFC7946=YES").AddString("COORDINATE_PRECISION=9");
  const Crs crs = parseCrs(layout.georeference.placed() ? layout.georeference.crs : "");
  OGRLayerH layer = GDALDatasetCreateLayer(dataset, "polygons", crs.get(), wkbPolygon, options.List());
  require(layer != nullptr, "GDAL could not make its layer");
  addField(layer, "value", OFTInteger);
  addField(layer, "name", OFTString);
  addField(layer, "pixels", OFTInteger64);
  if (layout.areaUpTo) addField(layer, "area_km2", OFTReal);
  return layer;
}

/// Each polygon of a shape of any kind.
void collectPolygons(OGRGeometryH shape, std::vector<Shape>& polygons) {
  const OGRwkbGeometryType type = wkbFlatten(OGR_G_GetGeometryType(shape));
  if (type == wkbPolygon || type == wkbCurvePolygon) {
    if (OGR_G_IsEmpty(shape) == 0) polygons.emplace_back(OGR_G_GetLinearGeometry(shape, 0, nullptr));
  } else if (OGR_GT_IsSubClassOf(type, wkbGeometryCollection) != 0) {
    for (int n = 0; n < OGR_G_GetGeometryCount(shape); ++n)
      collectPolygons(OGR_G_GetGeometryRef(shape, n), polygons);
  }
}

bool reachesPixels(const Shape& polygon, const Size& size) {
  OGREnvelope bounds;
  OGR_G_GetEnvelope(polygon.get(), &bounds);
  return bounds.MaxX > 0 && bounds.MaxY > 0 && bounds.MinX < static_cast<double>(size[0]) &&
         bounds.MinY < static_cast<double>(size[1]);
}

std::vector<Shape> polygonsInPixels(OGRLayerH layer, const Georeference& grid, const Size& size) {
  std::vector<Shape> polygons;
  while (const Feature feature{OGR_L_GetNextFeature(layer)}) {
    if (OGRGeometryH shape = OGR_F_GetGeometryRef(feature.get())) collectPolygons(shape, polygons);
  }
  if (polygons.empty()) return polygons;
  std::string crs = wktOf(OGR_L_GetSpatialRef(layer));
  if (crsName(crs).starts_with("Undefined")) crs.clear();  // GeoPackage's way to give none.
  if (!grid.placed()) {
    if (crs.empty()) return polygons;
    throw Error(
        "its polygons lie on a map, and the scene is not georeferenced. Give a mask, or a box in pixels");
  }
  const PositionMap toPixels = mapToPixels(crs, grid);
  for (const Shape& polygon : polygons) {
    OGREnvelope bounds;
    OGR_G_GetEnvelope(polygon.get(), &bounds);
    const double extent = std::max(bounds.MaxX - bounds.MinX, bounds.MaxY - bounds.MinY);
    if (extent > 0 && std::isfinite(extent)) OGR_G_Segmentize(polygon.get(), extent / 256);
    if (!movePolygon(polygon.get(), toPixels))
      throw Error(
          "its polygons do not fit their coordinate system, or the scene's. GeoJSON must be in degrees");
  }
  if (crs.empty() &&
      std::ranges::none_of(polygons, [&](const Shape& polygon) { return reachesPixels(polygon, size); }))
    throw Error(
        "it names no coordinate system, and in the scene's its polygons miss the scene. A Shapefile needs "
        "its .prj file");
  return polygons;
}

}  // namespace

std::string encodePolygons(const Image& values, const PolygonLayout& layout, const Progress& progress) {
  const Dataset traced = tracePolygons(values, progress.stage(0, 0.7));
  OGRLayerH found = GDALDatasetGetLayer(traced.get(), 0);
  const Georeference& place = layout.georeference;
  const PositionMap toMap = place.placed() ? pixelsToMap(place, "") : PositionMap();
  const bool bent = !place.points.empty() || (layout.driver == "GeoJSON" && !isGeographic(place.crs));

  const MemoryFile file(layout.driver == "GPKG" ? ".gpkg" : ".geojson");
  Dataset dataset(
      GDALCreate(GDALGetDriverByName(layout.driver.c_str()), file.name(), 0, 0, 0, GDT_Unknown, nullptr));
  require(dataset != nullptr, "GDAL could not begin it");
  OGRLayerH layer = createPolygonLayer(dataset.get(), layout);
  const bool batched = GDALDatasetStartTransaction(dataset.get(), FALSE) == OGRERR_NONE;
  const auto count = static_cast<double>(OGR_L_GetFeatureCount(found, TRUE));
  OGR_L_ResetReading(found);
  while (const Feature source{OGR_L_GetNextFeature(found)}) {
    progress.report(0.7 + 0.3 * static_cast<double>(OGR_F_GetFID(source.get())) / count);
    const int value = OGR_F_GetFieldAsInteger(source.get(), 0);
    const auto name = layout.names.find(value);
    if (name == layout.names.end()) continue;
    OGRGeometryH polygon = OGR_F_GetGeometryRef(source.get());
    const Feature feature(OGR_F_Create(OGR_L_GetLayerDefn(layer)));
    OGR_F_SetFieldInteger(feature.get(), 0, value);
    OGR_F_SetFieldString(feature.get(), 1, name->second.c_str());
    OGR_F_SetFieldInteger64(feature.get(), 2, std::llround(OGR_G_Area(polygon)));
    if (layout.areaUpTo) OGR_F_SetFieldDouble(feature.get(), 3, groundArea(polygon, layout));
    if (bent) OGR_G_Segmentize(polygon, kLongestEdge);
    require((!toMap || movePolygon(polygon, toMap)) &&
                OGR_F_SetGeometry(feature.get(), polygon) == OGRERR_NONE &&
                OGR_L_CreateFeature(layer, feature.get()) == OGRERR_NONE,
            "a polygon could not be placed");
  }
  require(!batched || GDALDatasetCommitTransaction(dataset.get()) == OGRERR_NONE, "GDAL could not finish it");
  dataset.reset();
  vsi_l_offset length = 0;
  const GByte* bytes = VSIGetMemFileBuffer(file.name(), &length, FALSE);
  return {reinterpret_cast<const char*>(bytes), length};
}

void burnPolygons(const std::filesystem::path& file, const std::string& text, const Georeference& grid,
                  Image& mask) {
  const MemoryFile copy(file.extension().string());
  if (!text.empty()) {
    VSIFCloseL(VSIFileFromMemBuffer(copy.name(), reinterpret_cast<GByte*>(const_cast<char*>(text.data())),
                                    text.size(), FALSE));
  }
  constexpr std::array<const char*, 5> kDrivers = {"GeoJSON", "GPKG", "ESRI Shapefile", "KML", nullptr};
  CPLErrorReset();
  const Dataset dataset(GDALOpenEx(text.empty() ? file.c_str() : copy.name(), GDAL_OF_VECTOR, kDrivers.data(),
                                   nullptr, nullptr));
  require(dataset != nullptr, "it is damaged, or is no GeoJSON, GeoPackage, Shapefile or KML file");
  std::vector<Shape> polygons;
  std::vector<OGRGeometryH> handles;
  for (int n = 0; n < GDALDatasetGetLayerCount(dataset.get()); ++n) {
    for (Shape& polygon : polygonsInPixels(GDALDatasetGetLayer(dataset.get(), n), grid, mask.geometry().size))
      handles.push_back(polygons.emplace_back(std::move(polygon)).get());
  }
  require(CPLGetLastErrorType() != CE_Failure, "it is damaged");
  require(!polygons.empty(), "it holds no polygon");

  const Dataset raster = wrapImage(mask);
  const auto unmoved = [](void*, int, int count, double*, double*, double*, int* done) {
    std::fill_n(done, count, TRUE);
    return TRUE;
  };
  int band = 1;
  std::vector<double> ones(handles.size(), 1);
  require(GDALRasterizeGeometries(raster.get(), 1, &band, static_cast<int>(handles.size()), handles.data(),
                                  unmoved, nullptr, ones.data(), nullptr, nullptr, nullptr) == CE_None,
          "GDAL could not fill its polygons");
}

}  // namespace isofront::geo
