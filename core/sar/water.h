#pragma once

#include "core/base/progress.h"
#include "core/compute/device.h"
#include "core/scene/class_map.h"

namespace isofront {

namespace water_setting {

inline constexpr Parameter kThreshold{
    .name = "threshold",
    .label = "Threshold",
    .unit = Unit::Intensity,
    .minimum = -100,
    .maximum = 150,
    .help =
        "Water is darker than this, in dB. By default -22 for VH and -15 "
        "for VV, and less under 3 looks, or found from the scene if it is not calibrated."};
inline constexpr Parameter kSigma{.name = "sigma",
                                  .label = "Blur",
                                  .unit = Unit::Voxels,
                                  .minimum = 0,
                                  .maximum = 8,
                                  .help =
                                      "The sigma of the Gaussian that averages the speckle, in pixels. By "
                                      "default 1.5, and more under 3 looks."};
inline constexpr Parameter kSmoothness{
    .name = "smoothness",
    .label = "Smoothness",
    .unit = Unit::Voxels,
    .minimum = 0,
    .maximum = 3,
    .standard = 0.5,
    .help = "How strongly the level set rounds shores and removes specks. At 0 it does not run."};

/// All of the above.
const ParameterList& all();

}  // namespace water_setting

struct WaterResult {
  /// Water, or with an earlier date: new, permanent and receded water.
  ClassMap map;
  double threshold = 0;            ///< In dB, for the later date's first band.
  double sigma = 0;                ///< For the later date.
  std::vector<std::string> bands;  ///< The names of those that were used.
  std::vector<std::string> bandsBefore;
  double solveSeconds = 0;  ///< Without reading files and building kernels.
  Warnings warnings;
};

/// Maps open water tile by tile, by water_setting's parameters and kSceneTile. `before` is empty, or on the
/// grid of `date`. Throws Error for a scene without data, and for one that is not calibrated and shows no
/// threshold.
WaterResult mapWater(Device& device, const DateBands& date, const DateBands& before,
                     const Parameters& parameters, const Progress& progress = {});

}  // namespace isofront
