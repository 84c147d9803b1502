#pragma once

#include "core/base/parameters.h"

/// The parameters of change detection. docs/change.md explains them.
namespace isofront::change_setting {

inline constexpr Parameter kMethod{
    .name = "method",
    .label = "Method",
    .kind = ParameterKind::Choice,
    .choices = "ratio-test|plog-flicm",
    .help =
        "ratio-test keeps what speckle cannot explain. plog-flicm, as published, always finds two classes."};
inline constexpr Parameter kAlign{.name = "align",
                                  .label = "Align",
                                  .kind = ParameterKind::Choice,
                                  .choices = "auto|required|off",
                                  .help =
                                      "Line the later image up with the earlier. With auto, a pair with too "
                                      "little detail is taken as it is."};
inline constexpr Parameter kSensitivity{.name = "sensitivity",
                                        .label = "Sensitivity",
                                        .minimum = 0.4,
                                        .maximum = 2.5,
                                        .standard = 1,
                                        .help = "Divides the thresholds: higher values find fainter change."};
inline constexpr Parameter kSmoothing{
    .name = "despeckle",
    .label = "Despeckle",
    .minimum = 0,
    .maximum = 4,
    .standard = 1,
    .help = "How strongly ratio-test smooths, relative to the speckle. Lower values keep thinner changes."};
inline constexpr Parameter kThreshold{.name = "threshold",
                                      .label = "Threshold (dB)",
                                      .minimum = 0.1,
                                      .maximum = 40,
                                      .help =
                                          "Flag every smoothed change of more than this many dB, without a "
                                          "test. By default chosen from the pair."};
inline constexpr Parameter kGain{
    .name = "gain",
    .label = "Gain (dB)",
    .minimum = -50,
    .maximum = 50,
    .help = "How many dB brighter unchanged ground is in the later image. By default measured."};
inline constexpr Parameter kRefine{.name = "refine",
                                   .label = "Refine outlines",
                                   .kind = ParameterKind::Flag,
                                   .minimum = 0,
                                   .maximum = 1,
                                   .help = "Smooth the outlines of the change with the level set."};
inline constexpr Parameter kSmoothness{.name = "smoothness",
                                       .label = "Smoothness",
                                       .unit = Unit::Length,
                                       .minimum = 0,
                                       .maximum = 5,
                                       .standard = 0.5,
                                       .help = "How strongly refining rounds the outlines."};

}  // namespace isofront::change_setting

namespace isofront {

/// Whether the method is plog-flicm.
bool isPublishedMethod(const Parameters& parameters);
/// Those that have no effect, given the others.
ParameterList idleChangeParameters(const Parameters& parameters);
/// Throws UsageError if one of those is set.
void checkChangeParameters(const Parameters& parameters);

}  // namespace isofront
