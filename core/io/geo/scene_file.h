#pragma once

#include "core/io/geo/band_scene.h"

namespace isofront {

/// Whether the path is an ENVI image or its header, a Sentinel-1 product or a BEAM-DIMAP header. It tells
/// without loading GDAL.
bool isSarProduct(const std::filesystem::path& path);

/// A GeoTIFF, or what isSarProduct() accepts, opened through GDAL. It reaches no network and no unrelated
/// file.
class SceneFile {
 public:
  /// Throws Error for a file that is damaged or past the limits.
  explicit SceneFile(const std::filesystem::path& path);

  [[nodiscard]] const geo::Raster& raster() const { return *raster_; }
  [[nodiscard]] const std::vector<std::string>& polarisations() const { return polarisations_; }
  /// From 0, for a number from 1, a polarisation, a colour or a band's name. Throws UsageError, listing them.
  [[nodiscard]] std::size_t bandNamed(const std::string& name) const;

  /// Without `borders`, untagged zeros at the ends of rows are data.
  [[nodiscard]] std::shared_ptr<const geo::BandScene> scene(std::size_t band, std::optional<SarUnits> units,
                                                            bool borders = true) const;

 private:
  void findPolarisations();

  std::filesystem::path path_;
  std::shared_ptr<const geo::Raster> raster_;
  std::vector<std::string> names_;
  std::vector<std::string> polarisations_;
};

}  // namespace isofront
