#include "core/io/geo_gdal/support.h"

#include <cpl_conv.h>
#include <fmt/format.h>

#include <atomic>

namespace isofront::geo {

void require(bool done, std::string_view what) {
  if (done) return;
  std::string detail = CPLGetLastErrorMsg();
  CPLErrorReset();
  if (detail.ends_with('.')) detail.pop_back();
  throw Error(detail.empty() ? std::string(what) : fmt::format("{} ({})", what, detail));
}

GDALDataType gdalType(PixelType type) {
  constexpr std::array kTypes = {GDT_Byte,   GDT_Unknown, GDT_UInt16,  GDT_Int16,
                                 GDT_UInt32, GDT_Int32,   GDT_Float32, GDT_Float64};
  return kTypes.at(static_cast<std::size_t>(type));
}

Dataset wrapImage(const Image& image) {
  const Size& size = image.geometry().size;
  Dataset dataset(GDALCreate(GDALGetDriverByName("MEM"), "", static_cast<int>(size[0]),
                             static_cast<int>(size[1]), 0, GDT_Byte, nullptr));
  const std::string pointer = fmt::format("DATAPOINTER={}", fmt::ptr(image.bytes().data()));
  const std::array<const char*, 2> options = {pointer.c_str(), nullptr};
  require(dataset && GDALAddBand(dataset.get(), gdalType(image.type()), options.data()) == CE_None,
          "GDAL does not take the pixels");
  return dataset;
}

Crs parseCrs(const std::string& text) {
  if (text.empty()) return {};
  Crs crs(OSRNewSpatialReference(nullptr), OSRRelease);
  require(OSRSetFromUserInput(crs.get(), text.c_str()) == OGRERR_NONE, "its coordinate system is unknown");
  OSRSetAxisMappingStrategy(crs.get(), OAMS_TRADITIONAL_GIS_ORDER);
  return crs;
}

std::string wktOf(OGRSpatialReferenceH crs) {
  if (crs == nullptr) return {};
  char* text = nullptr;
  constexpr std::array<const char*, 2> kOptions = {"FORMAT=WKT2_2018", nullptr};
  OSRExportToWktEx(crs, &text, kOptions.data());
  const Owned<char*, VSIFree> owner(text);
  return text != nullptr ? text : "";
}

MemoryFile::MemoryFile(std::string_view suffix) {
  static std::atomic<int> count = 0;
  name_ = fmt::format("/vsimem/{}/polygons{}", ++count, suffix);
}

MemoryFile::~MemoryFile() {
  VSIUnlink(name());
}

}  // namespace isofront::geo
