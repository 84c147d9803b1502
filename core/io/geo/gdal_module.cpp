#include "core/io/geo/gdal_module.h"

#include <fmt/format.h>

#include "core/io/files/module.h"

namespace isofront::geo {

const GdalModule& gdalModule() {
  static const GdalModule& loaded = *reinterpret_cast<const GdalModule* (*)()>(
      const_cast<void*>(moduleSymbol("isofront-gdal.so", "isofrontGdalModule", "GDAL")))();
  return loaded;
}

void namingFailure(std::string_view verb, const std::string& name, const std::function<void()>& step) {
  gdalModule();
  try {
    step();
  } catch (const Cancelled&) {
    throw;
  } catch (const Error& error) {
    std::string_view clause = error.what();
    if (clause.ends_with('.')) clause.remove_suffix(1);
    throw Error(fmt::format("Cannot {} '{}': {}.", verb, name, clause));
  }
}

}  // namespace isofront::geo
