#include <cpl_string.h>
#include <fmt/format.h>
#include <gdalwarper.h>

#include <algorithm>
#include <cmath>

#include "core/io/geo_gdal/support.h"

namespace isofront::geo {
namespace {

/// GDAL goes the other way only to find a window, which it is given here.
int targetToSource(void* map, int fromTarget, int count, double* x, double* y, double* /*z*/, int* done) {
  std::vector<Position> positions(count);
  for (int n = 0; n < count; ++n) positions[n] = {x[n], y[n]};
  (*static_cast<const PositionMap*>(map))(positions);
  for (int n = 0; n < count; ++n) {
    x[n] = positions[n][0];
    y[n] = positions[n][1];
    done[n] = static_cast<int>(fromTarget != 0 && std::isfinite(x[n] + y[n]));
  }
  return fromTarget;
}

}  // namespace

void warp(const Image& source, Image& target, const PositionMap& toSource, double scale,
          Resampling resampling) {
  constexpr double kToleratedPixels = 0.02;
  const Dataset from = wrapImage(source);
  const Owned<void*, GDALDestroyApproxTransformer> transformer(
      GDALCreateApproxTransformer(targetToSource, const_cast<PositionMap*>(&toSource), kToleratedPixels));
  const Owned<GDALWarpOptions*, GDALDestroyWarpOptions> options(GDALCreateWarpOptions());
  options->hSrcDS = from.get();
  options->eWorkingDataType = GDT_Float32;
  options->eResampleAlg = resampling == Resampling::Nearest   ? GRA_NearestNeighbour
                          : resampling == Resampling::Average ? GRA_Average
                                                              : GRA_Bilinear;
  options->pfnTransformer = GDALApproxTransform;
  options->pTransformerArg = transformer.get();
  GDALWarpInitDefaultBandMapping(options.get(), 1);
  const auto values = source.voxels<float>();
  // Without gaps to mind, GDAL is several times as fast.
  if (std::ranges::any_of(values, [](float value) { return std::isnan(value); }))
    GDALWarpInitSrcNoDataReal(options.get(), NAN);
  // GDAL would otherwise take the kernel's width from each window's shape, and leave seams.
  const std::string width = fmt::format("{}", scale > 0.9 ? 1 : scale);
  for (const char* key : {"XSCALE", "YSCALE"})
    options->papszWarpOptions = CSLSetNameValue(options->papszWarpOptions, key, width.c_str());
  CPLErrorReset();
  const Owned<GDALWarpOperationH, GDALDestroyWarpOperation> operation(GDALCreateWarpOperation(options.get()));
  const auto length = [](const Image& image, int axis) {
    return static_cast<int>(image.geometry().size[axis]);
  };
  require(operation && GDALWarpRegionToBuffer(operation.get(), 0, 0, length(target, 0), length(target, 1),
                                              target.bytes().data(), GDT_Float32, 0, 0, length(source, 0),
                                              length(source, 1)) == CE_None,
          "GDAL failed");
}

}  // namespace isofront::geo
