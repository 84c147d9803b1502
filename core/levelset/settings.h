#pragma once

#include <string_view>
#include <vector>

#include "core/base/parameters.h"

/// The solver's parameters. Lengths and times are in the image's unit.
namespace isofront::setting {

inline constexpr Parameter kModel{.name = "model",
                                  .label = "Model",
                                  .kind = ParameterKind::Choice,
                                  .choices = "threshold",
                                  .help = "What drives the front."};
inline constexpr Parameter kLower{.name = "lower",
                                  .label = "Lower threshold",
                                  .unit = Unit::Intensity,
                                  .help = "The front grows into voxels that are brighter than this."};
inline constexpr Parameter kUpper{.name = "upper",
                                  .label = "Upper threshold",
                                  .unit = Unit::Intensity,
                                  .help = "The front grows into voxels that are darker than this."};
inline constexpr Parameter kSmoothness{.name = "smoothness",
                                       .label = "Smoothness",
                                       .unit = Unit::Length,
                                       .minimum = 0,
                                       .maximum = 100,
                                       .help =
                                           "Higher values round the surface and keep it out of thin gaps. By "
                                           "default a fifth of the finest voxel."};
inline constexpr Parameter kTime{
    .name = "time",
    .label = "Time limit",
    .unit = Unit::Length,
    .minimum = 0,
    .maximum = 1e6,
    .help = "Stop when a front at full speed would have travelled this far. Without it, stop when settled."};
inline constexpr Parameter kFixedStep{
    .name = "fixed-step",
    .label = "Fixed time step",
    .unit = Unit::Length,
    .minimum = 1e-6,
    .maximum = 1e3,
    .help = "Use this time step instead of the adaptive one. A step above the stable bound is refused."};

/// All of the above.
const ParameterList& all();

/// Those that act on a model, the most used first. kModel is not among them.
ParameterList ofModel(std::string_view model);

}  // namespace isofront::setting
