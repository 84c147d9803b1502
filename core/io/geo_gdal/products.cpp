// Products that keep each band in a file of its own.

#include <cpl_minixml.h>
#include <cpl_string.h>
#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/io/geo_gdal/raster.h"

namespace isofront::geo {
namespace {

/// A Sentinel-1 image, named mission-swath-product-polarisation-….tiff.
struct Measurement {
  std::string file;
  std::string swath;
  std::string product;
  std::string polarisation;
};

std::vector<Measurement> listMeasurements(const std::string& root) {
  std::vector<Measurement> found;
  const CPLStringList entries(VSIReadDirRecursive(root.c_str()));
  for (int n = 0; n < entries.size(); ++n) {
    const std::filesystem::path entry = entries[n];
    std::string name = entry.stem();
    std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::toupper(letter); });
    const std::vector<std::string> fields = split(name, '-');
    if (entry.parent_path().filename() == "measurement" &&
        lowerCase(entry.extension().string()).starts_with(".tif") && fields.size() >= 4 &&
        name.starts_with("S1")) {
      found.push_back({root + "/" + entry.string(), fields[1], fields[2], fields[3]});
    }
  }
  const auto order = [](const Measurement& image) {
    return std::tuple(image.swath, image.polarisation != "VV" && image.polarisation != "HH", image.file);
  };
  std::ranges::sort(found, {}, order);
  return found;
}

/// Calls `visit` for each child of an element that has this name.
void forEachChild(CPLXMLNode* parent, std::string_view name, const std::function<void(CPLXMLNode*)>& visit) {
  for (CPLXMLNode* child = parent != nullptr ? parent->psChild : nullptr; child != nullptr;
       child = child->psNext) {
    if (child->eType == CXT_Element && child->pszValue == name) visit(child);
  }
}

/// Where SNAP has not projected a product, it places it by coarse grids of latitude and longitude.
Georeference tiePointsOf(CPLXMLNode* document, const std::filesystem::path& data) {
  Georeference place;
  forEachChild(CPLGetXMLNode(document, "Tie_Point_Grids"), "Tie_Point_Grid_Info", [&](CPLXMLNode* grid) {
    if (std::string_view(CPLGetXMLValue(grid, "TIE_POINT_GRID_NAME", "")) != "latitude") return;
    FileRaster angles;
    angles.add(data / "tie_point_grids/longitude.img");
    angles.add(data / "tie_point_grids/latitude.img");
    const auto number = [&](const char* key) { return CPLAtof(CPLGetXMLValue(grid, key, "0")); };
    const Size size = angles.bands[0].size;
    const Size skip = {(size[0] + 23) / 24, (size[1] + 23) / 24, 1};
    for (std::int64_t j = 0; j < size[1]; j += skip[1]) {
      for (std::int64_t i = 0; i < size[0]; i += skip[0]) {
        ControlPoint& point = place.points.emplace_back();
        point.column = number("OFFSET_X") + number("STEP_X") * static_cast<double>(i);
        point.row = number("OFFSET_Y") + number("STEP_Y") * static_cast<double>(j);
        angles.read(0, {{i, j, 0}, {i + 1, j + 1, 1}}, 1, PixelType::Float64, &point.x, 1);
        angles.read(1, {{i, j, 0}, {i + 1, j + 1, 1}}, 1, PixelType::Float64, &point.y, 1);
      }
    }
    place.crs = wktOf(parseCrs("EPSG:4326").get());
  });
  return place;
}

}  // namespace

std::shared_ptr<const Raster> openSafe(const std::filesystem::path& product) {
  auto raster = std::make_shared<FileRaster>();
  const bool zipped = !std::filesystem::is_directory(product);
  const std::vector<Measurement> images =
      listMeasurements(zipped ? "/vsizip/{" + product.string() + "}" : product.string());
  if (images.empty())
    throw Error(
        "it is damaged, or is no Sentinel-1 product (it has no measurement/s1….tiff). Unpack any other "
        "archive first");
  for (const Measurement& image : images) {
    raster->add(image.file);
    const bool oneSwath = images.front().swath == images.back().swath;
    raster->bands.back().name = oneSwath ? image.polarisation : image.swath + "_" + image.polarisation;
    raster->bands.back().unit = "amplitude";
  }
  raster->format = "Sentinel-1 SAFE";
  raster->sequential = zipped;
  raster->files.insert(raster->files.end(), {product, product / "manifest.safe"});
  // Other products come in several resolutions, whose looks are left to be estimated.
  if (images.front().product == "SLC") raster->looks = 1;
  if (images.front().file.contains("_IW_GRDH_")) raster->looks = 4.4;
  return raster;
}

std::shared_ptr<const Raster> openDimap(const std::filesystem::path& header) {
  CPLErrorReset();
  const Owned<CPLXMLNode*, CPLDestroyXMLNode> tree(CPLParseXMLFile(header.c_str()));
  CPLXMLNode* document = tree ? CPLGetXMLNode(tree.get(), "=Dimap_Document") : nullptr;
  require(document != nullptr, "it is damaged, or is no BEAM-DIMAP header");
  const auto data = std::filesystem::path(header).replace_extension(".data");
  const auto fileOf = [&](const std::string& band) {
    const auto file = data / (band + ".img");
    return !band.contains('/') && std::filesystem::is_regular_file(file) ? file.string() : "";
  };
  auto raster = std::make_shared<FileRaster>();
  forEachChild(CPLGetXMLNode(document, "Image_Interpretation"), "Spectral_Band_Info", [&](CPLXMLNode* info) {
    const std::string name = CPLGetXMLValue(info, "BAND_NAME", "");
    if (fileOf(name).empty() || name.starts_with("q_")) return;  // A virtual band has no file.
    const std::string imaginary = name.starts_with("i_") ? fileOf("q" + name.substr(1)) : "";
    raster->add(fileOf(name), imaginary);
    RasterBand& band = raster->bands.back();
    band.name = imaginary.empty() ? name : name.substr(2);
    band.unit = CPLGetXMLValue(info, "PHYSICAL_UNIT", "");
    band.scale = CPLAtof(CPLGetXMLValue(info, "SCALING_FACTOR", "1"));
    band.offset = CPLAtof(CPLGetXMLValue(info, "SCALING_OFFSET", "0"));
    if (CPLTestBool(CPLGetXMLValue(info, "NO_DATA_VALUE_USED", "false")))
      band.noData = CPLAtof(CPLGetXMLValue(info, "NO_DATA_VALUE", "0"));
  });
  if (raster->bands.empty())
    throw Error(fmt::format("its bands are not in '{}'. Keep that folder beside it", data.string()));
  if (!raster->bands.front().georeference.placed()) {
    const Georeference tied = tiePointsOf(document, data);
    for (RasterBand& band : raster->bands) band.georeference = tied;
  }
  raster->format = "BEAM-DIMAP";
  raster->files.push_back(header);
  return raster;
}

}  // namespace isofront::geo
