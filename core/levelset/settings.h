#pragma once

#include <string_view>
#include <vector>

#include "core/base/parameters.h"

/// The solver's parameters. Lengths and times are in the image's unit. docs/solver.md explains them.
namespace isofront::setting {

inline constexpr Parameter kModel{.name = "model",
                                  .label = "Model",
                                  .kind = ParameterKind::Choice,
                                  .choices = "auto|threshold|edge|region|local|speckle|map",
                                  .help = "What drives the front."};
inline constexpr Parameter kPreset{
    .name = "preset",
    .label = "Preset",
    .kind = ParameterKind::Choice,
    .choices = "none|bone|lung|contrast-vessels|brain-tissue|tumour|finish-mask",
    .help = "A model and values for common work. Values that you set yourself come first."};
inline constexpr Parameter kLower{.name = "lower",
                                  .label = "Lower threshold",
                                  .unit = Unit::Intensity,
                                  .help = "The front grows into voxels that are brighter than this."};
inline constexpr Parameter kUpper{.name = "upper",
                                  .label = "Upper threshold",
                                  .unit = Unit::Intensity,
                                  .help = "The front grows into voxels that are darker than this."};
inline constexpr Parameter kSmoothness{
    .name = "smoothness",
    .label = "Smoothness",
    .unit = Unit::Length,
    .minimum = 0,
    .maximum = 100,
    .help =
        "Higher values round the surface and keep it out of thin gaps. By "
        "default a fifth of the finest voxel, and far less without a balloon."};
inline constexpr Parameter kDenoise{.name = "denoise",
                                    .label = "Denoise",
                                    .unit = Unit::Length,
                                    .minimum = 0,
                                    .maximum = 100,
                                    .help =
                                        "The sigma of a Gaussian blur of the image that the front sees. By "
                                        "default none, but auto chooses it."};
inline constexpr Parameter kNeck{.name = "neck",
                                 .label = "Cut necks",
                                 .minimum = 0,
                                 .maximum = 1,
                                 .help =
                                     "Leave out a part that hangs on by a neck narrower than this share of "
                                     "its width. At 0 nothing is cut. By default chosen from the image."};
inline constexpr Parameter kEdgeFilter{
    .name = "edge-filter",
    .label = "Edge filter",
    .kind = ParameterKind::Choice,
    .choices = "gradient|sobel|roberts|kirsch|laplacian|canny|none",
    .help = "What finds the edges. With none, the image is taken as edge strength already."};
inline constexpr Parameter kEdgeSigma{
    .name = "edge-sigma",
    .label = "Edge scale",
    .unit = Unit::Length,
    .minimum = 0,
    .maximum = 100,
    .help = "The sigma of the blur before edges are found. By default the finest voxel."};
inline constexpr Parameter kEdgeLevel{.name = "edge-level",
                                      .label = "Edge strength",
                                      .unit = Unit::IntensityPerLength,
                                      .minimum = 0,
                                      .help =
                                          "An edge of this strength halves the front's speed. By default "
                                          "chosen from the image round the seeds."};
inline constexpr Parameter kEdgeWidth{.name = "edge-width",
                                      .label = "Edge softness",
                                      .unit = Unit::IntensityPerLength,
                                      .minimum = 1e-30,
                                      .help =
                                          "The range of strengths over which the front slows down. By "
                                          "default a sixth of the edge strength, or half without a balloon."};
inline constexpr Parameter kBalloon{
    .name = "balloon",
    .label = "Balloon",
    .minimum = -1,
    .maximum = 1,
    .standard = 1,
    .help = "The front's speed away from edges: it grows at 1, shrinks at -1, and only snaps to edges at 0."};
inline constexpr Parameter kAttraction{.name = "attraction",
                                       .label = "Attraction",
                                       .unit = Unit::Length,
                                       .minimum = 0,
                                       .maximum = 100,
                                       .help =
                                           "How strongly edges pull the front and hold it. By default the "
                                           "finest voxel, or 1.5 without a balloon."};
inline constexpr Parameter kVariances{
    .name = "variances",
    .label = "Use variances",
    .kind = ParameterKind::Flag,
    .minimum = 0,
    .maximum = 1,
    .help = "Tell the inside from the outside by the spread of their intensities as well as by their means."};
inline constexpr Parameter kWindow{
    .name = "window",
    .label = "Window radius",
    .unit = Unit::Length,
    .minimum = 1e-6,
    .maximum = 1e4,
    .help = "Statistics are taken this far round the front. By default 12 of the finest voxels."};
inline constexpr Parameter kTolerance{.name = "tolerance",
                                      .label = "Tolerance",
                                      .minimum = 0.1,
                                      .maximum = 100,
                                      .standard = 3,
                                      .help =
                                          "The front always accepts voxels within this many of the seeds' "
                                          "standard deviations of the local mean."};
inline constexpr Parameter kLevel{.name = "level",
                                  .label = "Map level",
                                  .help =
                                      "The front grows where the map is above this. By default 0 if the map "
                                      "has both signs, else its middle."};
inline constexpr Parameter kMargin{
    .name = "margin",
    .label = "Greatest move",
    .unit = Unit::Length,
    .minimum = 0,
    .maximum = 1e4,
    .help =
        "The front stays within this distance of the start mask's surface. By default it is free, but auto "
        "limits it if the mask is an outline already."};
inline constexpr Parameter kCompete{.name = "compete",
                                    .label = "Competing fronts",
                                    .kind = ParameterKind::Flag,
                                    .minimum = 0,
                                    .maximum = 1,
                                    .help = "Grow a label from each seed. Labels stop where they meet."};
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

/// Those that act on a model, the most used first. kModel and kPreset are not among them.
ParameterList ofModel(std::string_view model);

/// The parameters with their preset's values filled in and kModel set. Where kSarUnits is set, the image is a
/// radar image, for which auto means speckle.
Parameters resolved(const Parameters& parameters);

/// Without the preset, and the values that only suit one range of intensities.
Parameters withoutIntensities(Parameters parameters);

}  // namespace isofront::setting
