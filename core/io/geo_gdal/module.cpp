#include <cpl_http.h>
#include <cpl_string.h>
#include <gdal_frmts.h>

#include "core/io/geo_gdal/support.h"

// GDAL declares these in a header of its C++ interface.
extern "C" {
void RegisterOGRGeoJSON();
void RegisterOGRGeoPackage();
void RegisterOGRKML();
void RegisterOGRMEM();
void RegisterOGRShape();
}

namespace isofront::geo {
namespace {

CPLHTTPResult* refuseFetch(const char*, CSLConstList, GDALProgressFunc, void*, CPLHTTPFetchWriteFunc, void*,
                           void*) {
  auto* result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
  result->nStatus = 1;
  result->pszErrBuf = CPLStrdup("the file names a place on the network, which is never opened");
  return result;
}

/// Files can name other files, so each of GDAL's file systems but memory and zip is replaced by an empty one.
void shutOutNetwork() {
  static CPLStringList prefixes(VSIGetFileSystemsPrefixes());  // GDAL keeps pointers to them.
  prefixes.AddString("/vsicurl?");
  const Owned<VSIFilesystemPluginCallbacksStruct*, VSIFreeFilesystemPluginCallbacksStruct> nothing(
      VSIAllocFilesystemPluginCallbacksStruct());
  nothing->open = [](void*, const char*, const char*) -> void* { return nullptr; };
  nothing->stat = [](void*, const char*, VSIStatBufL*, int) { return -1; };
  for (int n = 0; n < prefixes.size(); ++n) {
    const std::string_view prefix = prefixes[n];
    if (prefix != "/vsimem/" && prefix != "/vsizip/") VSIInstallPluginHandler(prefixes[n], nothing.get());
  }
  CPLHTTPSetFetchCallback(refuseFetch, nullptr);
  OSRSetPROJEnableNetwork(FALSE);
}

GdalModule startGdal() {
  CPLSetErrorHandler(CPLQuietErrorHandler);
  shutOutNetwork();
  CPLSetConfigOption("GDAL_ERROR_ON_LIBJPEG_WARNING", "TRUE");
  // Enough for a row of tiles of a whole scene on each of a few threads.
  GDALSetCacheMax64(std::int64_t{256} << 20);
  for (const auto registerDriver :
       {GDALRegister_GTiff, GDALRegister_ENVI, GDALRegister_MEM, RegisterOGRGeoJSON, RegisterOGRGeoPackage,
        RegisterOGRKML, RegisterOGRMEM, RegisterOGRShape}) {
    registerDriver();
  }
  return {openRaster, openSafe,     openDimap, pixelsToMap,  mapToPixels,    sameCrs,
          crsName,    isGeographic, warp,      writeGeoTiff, encodePolygons, burnPolygons};
}

}  // namespace
}  // namespace isofront::geo

extern "C" const isofront::geo::GdalModule* isofrontGdalModule() {
  static const isofront::geo::GdalModule kModule = isofront::geo::startGdal();
  return &kModule;
}
