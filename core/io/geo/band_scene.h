#pragma once

#include "core/io/geo/gdal_module.h"
#include "core/scene/scene.h"

namespace isofront::geo {

/// One band of a file, with all kinds of no-data turned into NaN.
class BandScene : public Scene {
 public:
  /// With `borders`, zeros that run in from either end of a row are no data.
  BandScene(std::shared_ptr<const Raster> raster, SceneInfo info, bool borders)
      : Scene(std::move(info)), raster_(std::move(raster)), borders_(borders) {}

  void read(const Region& window, float* target, std::int64_t stride) const override;
  /// A window with a pixel for each `step` × `step`, from the file's own overviews, or else from the mean
  /// power along one row in `step`.
  [[nodiscard]] Image overview(const Region& window, std::int64_t step, const Progress& progress) const;
  /// The whole band in its stored type, zero borders too. With no-data pixels, a scale or complex samples it
  /// is floating-point, with NaN for no data.
  [[nodiscard]] Image stored(const Progress& progress) const;

  [[nodiscard]] const RasterBand& band() const { return raster_->bands[info().band]; }

 private:
  /// Calls `work` for whole blocks of the window's rows, on all cores.
  void forEachStrip(const Region& window, const Progress& progress,
                    const std::function<void(const Region&)>& work) const;
  template <class T>
  void readValid(const Region& window, std::int64_t step, T* target, std::int64_t stride) const;
  void readStrip(const Region& window, float* target, std::int64_t stride) const;
  /// Only a `whole` row shows which zeros run in from its ends.
  void blankUntagged(std::span<float> row, bool whole) const;

  std::shared_ptr<const Raster> raster_;
  bool borders_;
};

}  // namespace isofront::geo
