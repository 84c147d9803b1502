#pragma once

#include "core/base/parameters.h"

/// The filters' parameters. Lengths are in the image's unit.
namespace isofront::filter_setting {

inline constexpr Parameter kSigma{.name = "sigma",
                                  .label = "Sigma",
                                  .unit = Unit::Length,
                                  .minimum = 0,
                                  .maximum = 1000,
                                  .help =
                                      "The standard deviation of the Gaussian blur; 0 means none. By default "
                                      "the finest voxel for gaussian, "
                                      "canny and zero crossings, and 0 for the others."};
inline constexpr Parameter kWidth{.name = "width",
                                  .label = "Width",
                                  .kind = ParameterKind::Choice,
                                  .unit = Unit::Voxels,
                                  .choices = "3|5",
                                  .help = "The median's window, in voxels along each axis."};
inline constexpr Parameter kEquation{
    .name = "equation",
    .label = "Equation",
    .kind = ParameterKind::Choice,
    .choices = "curvature|gradient",
    .help =
        "Modified curvature diffusion keeps fine detail; gradient (Perona-Malik) diffusion sharpens edges."};
inline constexpr Parameter kIterations{.name = "iterations",
                                       .label = "Iterations",
                                       .kind = ParameterKind::Integer,
                                       .minimum = 1,
                                       .maximum = 1000,
                                       .standard = 5,
                                       .help = "More steps of diffusion smooth more."};
inline constexpr Parameter kConductance{
    .name = "conductance",
    .label = "Conductance",
    .minimum = 0.01,
    .maximum = 100,
    .standard = 3,
    .help = "Edges steeper than this multiple of the image's root-mean-square gradient resist diffusion."};
inline constexpr Parameter kTimeStep{
    .name = "time-step",
    .label = "Time step",
    .minimum = 1e-9,
    .maximum = 1e3,
    .help =
        "The length of a step of diffusion. By default the finest spacing over 8 in 2D and over 16 in 3D."};
inline constexpr Parameter kNoise{
    .name = "noise",
    .label = "Noise",
    .unit = Unit::Intensity,
    .minimum = 0,
    .help = "The standard deviation of the noise that dct removes. By default estimated from the image."};
inline constexpr Parameter kZeroCrossings{
    .name = "zero-crossings",
    .label = "Zero crossings",
    .kind = ParameterKind::Flag,
    .minimum = 0,
    .maximum = 1,
    .help = "Mark where the Laplacian changes sign, instead of giving its value."};
inline constexpr Parameter kJump{.name = "jump",
                                 .label = "Least jump",
                                 .minimum = 0,
                                 .help =
                                     "A zero crossing counts where the Laplacian changes by more than this. "
                                     "By default a quarter of its standard deviation."};
inline constexpr Parameter kLow{
    .name = "low",
    .label = "Low threshold",
    .unit = Unit::IntensityPerLength,
    .minimum = 0,
    .help = "An edge continues while its gradient is above this. By default 0.4 of the high threshold."};
inline constexpr Parameter kHigh{
    .name = "high",
    .label = "High threshold",
    .unit = Unit::IntensityPerLength,
    .minimum = 0,
    .help = "An edge starts where its gradient is above this. By default chosen from the image."};
inline constexpr Parameter kSigmaMin{
    .name = "sigma-min",
    .label = "Smallest scale",
    .unit = Unit::Length,
    .minimum = 1e-6,
    .maximum = 1000,
    .help = "About the radius of the thinnest vessel. By default the finest voxel."};
inline constexpr Parameter kSigmaMax{
    .name = "sigma-max",
    .label = "Largest scale",
    .unit = Unit::Length,
    .minimum = 1e-6,
    .maximum = 1000,
    .help = "About the radius of the thickest vessel. By default four times the smallest scale."};
inline constexpr Parameter kScales{.name = "scales",
                                   .label = "Scales",
                                   .kind = ParameterKind::Integer,
                                   .minimum = 1,
                                   .maximum = 32,
                                   .standard = 4,
                                   .help = "How many scales to try, in equal ratios."};
inline constexpr Parameter kVessels{
    .name = "vessels",
    .label = "Vessels",
    .kind = ParameterKind::Choice,
    .choices = "bright|dark",
    .help = "Whether vessels are brighter or darker than their surroundings."};
inline constexpr Parameter kContrast{
    .name = "contrast",
    .label = "Contrast",
    .unit = Unit::Intensity,
    .minimum = 1e-30,
    .help = "Frangi's c: fainter structures fade out. By default half of the strongest one in the image."};

}  // namespace isofront::filter_setting
