#pragma once

#include "core/base/parameters.h"

/// The detectors' parameters. docs/shapes.md explains them.
namespace isofront::detect_setting {

inline constexpr Parameter kScore{
    .name = "min-score",
    .label = "Least score",
    .minimum = 0.3,
    .maximum = 1,
    .standard = 0.55,
    .help = "Keep matches where at least this share of the outline lies on edges."};
inline constexpr Parameter kScaleMin{.name = "scale-min",
                                     .label = "Smallest scale",
                                     .minimum = 0.1,
                                     .maximum = 10,
                                     .standard = 0.5,
                                     .help = "The smallest match, as a multiple of the template's size."};
inline constexpr Parameter kScaleMax{.name = "scale-max",
                                     .label = "Largest scale",
                                     .minimum = 0.1,
                                     .maximum = 10,
                                     .standard = 2,
                                     .help = "The largest match, as a multiple of the template's size."};
inline constexpr Parameter kRadiusMin{.name = "radius-min",
                                      .label = "Smallest radius",
                                      .unit = Unit::Length,
                                      .minimum = 1e-6,
                                      .maximum = 1e5,
                                      .help = "Of circles or spheres. By default 4 of the finest voxels."};
inline constexpr Parameter kRadiusMax{
    .name = "radius-max",
    .label = "Largest radius",
    .unit = Unit::Length,
    .minimum = 1e-6,
    .maximum = 1e5,
    .help = "Of circles or spheres. By default the largest that fits into the image."};
inline constexpr Parameter kElongation{
    .name = "elongation",
    .label = "Greatest elongation",
    .minimum = 1,
    .maximum = 4,
    .standard = 3,
    .help = "A circle or sphere may be stretched to this ratio of its axes. At 1 only round ones are found."};
inline constexpr Parameter kObjects{.name = "objects",
                                    .label = "Objects",
                                    .kind = ParameterKind::Choice,
                                    .choices = "auto|bright|dark|both",
                                    .help =
                                        "Whether they are brighter or darker than their surroundings. auto "
                                        "follows the template, or takes the "
                                        "kind of circle that fits better."};
inline constexpr Parameter kTolerance{
    .name = "tolerance",
    .label = "Tolerance",
    .unit = Unit::Percent,
    .minimum = 0,
    .maximum = 50,
    .help =
        "How far an edge may lie from the outline, as a share of the radius. By default 6 for a template, "
        "and 15 for circles."};
inline constexpr Parameter kSigma{
    .name = "sigma",
    .label = "Edge scale",
    .unit = Unit::Length,
    .minimum = 1e-6,
    .maximum = 1000,
    .help = "The blur before edges are found. By default 1.3 of the finest voxels."};
inline constexpr Parameter kEdgeLevel{
    .name = "edge-level",
    .label = "Edge strength",
    .unit = Unit::IntensityPerLength,
    .minimum = 0,
    .help = "An edge starts where the gradient is above this. By default just above the image's noise."};
inline constexpr Parameter kVoting{
    .name = "voting",
    .label = "Voting",
    .kind = ParameterKind::Choice,
    .choices = "auto|occupancy|balanced",
    .help = "How the votes are spread over the device. It changes the speed, and not the result."};
inline constexpr Parameter kTravel{
    .name = "travel",
    .label = "Greatest move",
    .unit = Unit::Length,
    .minimum = 0,
    .maximum = 1e4,
    .help = "How far a label may grow beyond its match. By default 0.7 of the match's inner radius."};

}  // namespace isofront::detect_setting
