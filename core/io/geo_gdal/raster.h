#pragma once

#include <mutex>

#include "core/io/geo_gdal/support.h"

namespace isofront::geo {

/// A GeoTIFF or ENVI file. A dataset serves one thread at a time, so each reader borrows one.
class RasterFile {
 public:
  /// `name` is as GDAL takes it.
  explicit RasterFile(std::string name);
  /// Runs `use` with a dataset of its own.
  void borrow(const std::function<void(GDALDatasetH)>& use);

 private:
  std::string name_;
  std::mutex mutex_;
  std::vector<Dataset> idle_;
};

/// Bands from one or more files.
class FileRaster : public Raster {
 public:
  /// Appends the file's bands. With `imaginary`, its band and that file's are the parts of a complex one.
  void add(const std::string& name, const std::string& imaginary = {});

  void read(std::size_t band, const Region& window, std::int64_t step, PixelType type, void* target,
            std::int64_t stride) const override;
  [[nodiscard]] std::vector<std::uint8_t> readMask(std::size_t band, const Region& window,
                                                   std::int64_t step) const override;

 private:
  struct Place {
    std::shared_ptr<RasterFile> file;
    std::shared_ptr<RasterFile> imaginary;
    int number = 1;
    bool signedBytes = false;
  };
  std::vector<Place> places_;
};

}  // namespace isofront::geo
