#include "core/io/geo_gdal/raster.h"

#include <cpl_conv.h>
#include <cpl_string.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.h"

namespace isofront::geo {
namespace {

constexpr const char* kDamaged = "it is truncated or damaged. Copy or download it again";
constexpr int kMostBands = 1024;

std::string textOf(const char* text) {
  return text != nullptr ? text : "";
}

std::string driverOf(GDALDatasetH dataset) {
  return GDALGetDriverShortName(GDALGetDatasetDriver(dataset));
}

/// GDAL reads what is missing of an ENVI file as zeros.
void checkEnviLength(GDALDatasetH dataset, const std::string& name) {
  if (textOf(GDALGetMetadataItem(dataset, "file_compression", "ENVI")) == "1") return;
  const double needed = CPLAtof(textOf(GDALGetMetadataItem(dataset, "header_offset", "ENVI")).c_str()) +
                        1.0 * GDALGetRasterXSize(dataset) * GDALGetRasterYSize(dataset) *
                            GDALGetRasterCount(dataset) *
                            GDALGetDataTypeSizeBytes(GDALGetRasterDataType(GDALGetRasterBand(dataset, 1)));
  VSIStatBufL status{};
  require(VSIStatL(name.c_str(), &status) == 0 && static_cast<double>(status.st_size) >= needed, kDamaged);
}

/// Null if it is no raster.
Dataset tryDataset(const std::string& name) {
  constexpr std::array<const char*, 3> kDrivers = {"GTiff", "ENVI", nullptr};
  CPLErrorReset();
  return Dataset(
      GDALOpenEx(name.c_str(), GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR, kDrivers.data(), nullptr, nullptr));
}

/// GDAL would open that file, wherever it is, to look for overviews and masks.
bool namesOverviewFile(const Dataset& dataset) {
  return dataset && GDALGetMetadataItem(dataset.get(), "OVERVIEW_FILE", "OVERVIEWS") != nullptr;
}

/// GDAL takes overviews and masks from files beside a raster, in any letter case, and theirs from further
/// ones.
void checkSidecars(const std::filesystem::path& file) {
  const std::string start = lowerCase(file.filename().string()) + ".";
  const CPLStringList entries(VSIReadDir(file.parent_path().c_str()));
  for (int n = 0; n < entries.size(); ++n) {
    const std::string entry = lowerCase(entries[n]);
    if (entry.starts_with(start) && (entry.ends_with(".ovr") || entry.ends_with(".msk")) &&
        namesOverviewFile(tryDataset(file.parent_path() / entries[n])))
      throw Error(fmt::format("'{}' beside it points at another file. Move that away", entries[n]));
  }
}

Dataset openDataset(const std::string& name) {
  Dataset dataset = tryDataset(name);
  require(dataset && GDALGetRasterCount(dataset.get()) > 0, "it is damaged, or is no GeoTIFF or ENVI image");
  if (namesOverviewFile(dataset))
    throw Error("it points at another file for its overviews. Copy it with gdal_translate");
  if (driverOf(dataset.get()) == "ENVI") checkEnviLength(dataset.get(), name);
  return dataset;
}

Georeference georeferenceOf(GDALDatasetH dataset) {
  Georeference place{.pixelIsPoint = textOf(GDALGetMetadataItem(dataset, GDALMD_AREA_OR_POINT, nullptr)) ==
                                     GDALMD_AOP_POINT};
  std::array<double, 6> transform{};
  const bool affine = GDALGetGeoTransform(dataset, transform.data()) == CE_None;
  const int count = GDALGetGCPCount(dataset);
  if (count > 0 && (!affine || transform == std::array<double, 6>{0, 1, 0, 0, 0, 1})) {
    for (const GDAL_GCP& point : std::span(GDALGetGCPs(dataset), count))
      place.points.push_back({point.dfGCPPixel, point.dfGCPLine, point.dfGCPX, point.dfGCPY, point.dfGCPZ});
    place.crs = wktOf(GDALGetGCPSpatialRef(dataset));
  } else {
    if (affine) place.transform = transform;
    place.crs = wktOf(GDALGetSpatialRef(dataset));
  }
  return place;
}

PixelType sampleTypeOf(GDALDataType type) {
  for (const PixelType ours : {PixelType::UInt8, PixelType::UInt16, PixelType::Int16, PixelType::UInt32,
                               PixelType::Int32, PixelType::Float32}) {
    if (gdalType(ours) == GDALGetNonComplexDataType(type)) return ours;
  }
  return PixelType::Float64;
}

/// From 3.7 on, GDAL has a type for these. Before, it reads them as unsigned.
bool hasUnsignedSignedBytes(GDALRasterBandH band) {
  return GDALGetRasterDataType(band) == GDT_Byte &&
         textOf(GDALGetMetadataItem(band, "PIXELTYPE", "IMAGE_STRUCTURE")) == "SIGNEDBYTE";
}

RasterBand describeBand(GDALRasterBandH band) {
  const GDALDataType type = GDALGetRasterDataType(band);
  // Transparency in a picture in colour is a matter of display.
  const bool measured =
      GDALGetRasterColorInterpretation(GDALGetRasterBand(GDALGetBandDataset(band), 1)) <= GCI_GrayIndex;
  RasterBand described{.name = textOf(GDALGetDescription(band)),
                       .unit = textOf(GDALGetRasterUnitType(band)),
                       .size = {GDALGetRasterBandXSize(band), GDALGetRasterBandYSize(band), 1},
                       .type = hasUnsignedSignedBytes(band) ? PixelType::Int16 : sampleTypeOf(type),
                       .complex = GDALDataTypeIsComplex(type) != 0,
                       .scale = GDALGetRasterScale(band, nullptr),
                       .offset = GDALGetRasterOffset(band, nullptr),
                       .masked = measured && (GDALGetMaskFlags(band) & GMF_PER_DATASET) != 0,
                       .overviews = GDALGetOverviewCount(band) > 0};
  if (described.name.empty()) described.name = textOf(GDALGetMetadataItem(band, "POLARIZATION", nullptr));
  int tagged = 0;
  if (const double value = GDALGetRasterNoDataValue(band, &tagged); tagged != 0) described.noData = value;
  int width = 0;
  int height = 0;
  GDALGetBlockSize(band, &width, &height);
  described.blockRows = std::max(height, 1);
  return described;
}

bool isColour(GDALDatasetH dataset) {
  if (GDALGetRasterCount(dataset) < 3) return false;
  const auto is = [&](int number, GDALColorInterp colour) {
    return GDALGetRasterColorInterpretation(GDALGetRasterBand(dataset, number)) == colour;
  };
  return is(1, GCI_RedBand) && is(2, GCI_GreenBand) && is(3, GCI_BlueBand);
}

Size reducedSize(const Region& window, std::int64_t step) {
  return {(window.size()[0] + step - 1) / step, (window.size()[1] + step - 1) / step, 1};
}

/// `pixel` and `row` are steps through the target in bytes.
void readWindow(GDALRasterBandH band, const Region& window, std::int64_t step, GDALDataType type,
                void* target, std::int64_t pixel, std::int64_t row) {
  const auto whole = [](std::int64_t value) { return static_cast<int>(value); };
  const Size size = window.size();
  const Size reduced = reducedSize(window, step);
  CPLErrorReset();
  require(GDALRasterIOEx(band, GF_Read, whole(window.begin[0]), whole(window.begin[1]), whole(size[0]),
                         whole(size[1]), target, whole(reduced[0]), whole(reduced[1]), type, pixel, row,
                         nullptr) == CE_None,
          kDamaged);
}

}  // namespace

RasterFile::RasterFile(std::string name) : name_(std::move(name)) {
  checkSidecars(name_);
  idle_.push_back(openDataset(name_));
}

void RasterFile::borrow(const std::function<void(GDALDatasetH)>& use) {
  std::unique_lock lock(mutex_);
  if (idle_.empty()) idle_.push_back(openDataset(name_));
  Dataset dataset = std::move(idle_.back());
  idle_.pop_back();
  lock.unlock();
  use(dataset.get());
  lock.lock();
  idle_.push_back(std::move(dataset));
}

void FileRaster::add(const std::string& name, const std::string& imaginary) {
  Place place{std::make_shared<RasterFile>(name),
              imaginary.empty() ? nullptr : std::make_shared<RasterFile>(imaginary)};
  place.file->borrow([&](GDALDatasetH dataset) {
    const int count = GDALGetRasterCount(dataset);
    if (count + bands.size() > kMostBands)
      throw Error(fmt::format("it has more than {} bands. Pick some with gdal_translate", kMostBands));
    const Georeference georeference = georeferenceOf(dataset);
    format = driverOf(dataset) == "ENVI" ? "ENVI" : "GeoTIFF";
    colour = isColour(dataset);
    for (place.number = 1; place.number <= count; ++place.number) {
      GDALRasterBandH band = GDALGetRasterBand(dataset, place.number);
      bands.push_back(describeBand(band));
      bands.back().georeference = georeference;
      bands.back().complex |= place.imaginary != nullptr;
      place.signedBytes = hasUnsignedSignedBytes(band);
      places_.push_back(place);
    }
    for (const std::string& part : {name, imaginary}) {
      const auto renamed = [&](const char* suffix) {
        return std::filesystem::path(part).replace_extension(suffix);
      };
      if (!part.empty()) files.insert(files.end(), {part, part + ".hdr", renamed(".hdr"), part + ".aux.xml"});
    }
  });
}

void FileRaster::read(std::size_t band, const Region& window, std::int64_t step, PixelType type, void* target,
                      std::int64_t stride) const {
  const Place& place = places_.at(band);
  const Size size = reducedSize(window, step);
  const auto readFrom = [&](RasterFile& file, GDALDataType as, void* into, std::int64_t pixel,
                            std::int64_t pixels) {
    file.borrow([&](GDALDatasetH dataset) {
      readWindow(GDALGetRasterBand(dataset, place.number), window, step, as, into, pixel, pixel * pixels);
    });
  };
  if (bands[band].complex) {
    std::vector<float> parts(2 * size[0] * size[1]);
    readFrom(*place.file, place.imaginary ? GDT_Float32 : GDT_CFloat32, parts.data(), 2 * sizeof(float),
             size[0]);
    if (place.imaginary) readFrom(*place.imaginary, GDT_Float32, &parts[1], 2 * sizeof(float), size[0]);
    for (std::int64_t j = 0; j < size[1]; ++j) {
      const float* pair = &parts[2 * j * size[0]];
      for (float& value : std::span(static_cast<float*>(target) + j * stride, size[0])) {
        value = std::sqrt(pair[0] * pair[0] + pair[1] * pair[1]);
        pair += 2;
      }
    }
    return;
  }
  readFrom(*place.file, gdalType(type), target, static_cast<std::int64_t>(pixelBytes(type)), stride);
  if (!place.signedBytes) return;
  visitPixelType(type, [&]<class T>(T /*zero*/) {
    for (std::int64_t j = 0; j < size[1]; ++j) {
      for (T& value : std::span(static_cast<T*>(target) + j * stride, size[0]))
        value = static_cast<T>(
            static_cast<std::int8_t>(static_cast<int>(value)));  // NOLINT(bugprone-signed-char-misuse)
    }
  });
}

std::vector<std::uint8_t> FileRaster::readMask(std::size_t band, const Region& window,
                                               std::int64_t step) const {
  const Size size = reducedSize(window, step);
  std::vector<std::uint8_t> mask(size[0] * size[1]);
  const Place& place = places_.at(band);
  place.file->borrow([&](GDALDatasetH dataset) {
    readWindow(GDALGetMaskBand(GDALGetRasterBand(dataset, place.number)), window, step, GDT_Byte, mask.data(),
               1, size[0]);
  });
  return mask;
}

std::shared_ptr<const Raster> openRaster(const std::filesystem::path& file) {
  auto raster = std::make_shared<FileRaster>();
  raster->add(file);
  return raster;
}

}  // namespace isofront::geo
