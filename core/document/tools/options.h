#pragma once

#include "core/base/parameters.h"

namespace isofront::tool_option {

inline constexpr Parameter kSize{
    .name = "brush-size",
    .label = "Size",
    .kind = ParameterKind::Integer,
    .unit = Unit::Voxels,
    .minimum = 1,
    .maximum = 81,
    .standard = 7,
    .help = "The diameter of every brush, in the finest voxels. + and − change it."};
inline constexpr Parameter kBall{.name = "brush-ball",
                                 .label = "3D: reach into nearby slices",
                                 .kind = ParameterKind::Flag,
                                 .help = "The brush is a ball instead of a disc."};
inline constexpr Parameter kInRange{.name = "brush-range",
                                    .label = "Only within an intensity range",
                                    .kind = ParameterKind::Flag,
                                    .help = "Leave voxels that are darker or brighter as they are."};
inline constexpr Parameter kLowest{
    .name = "brush-lowest",
    .label = "From",
    .unit = Unit::Intensity,
    .help = "The lowest value to change. By default that of the tissue in which each stroke begins."};
inline constexpr Parameter kHighest{
    .name = "brush-highest",
    .label = "To",
    .unit = Unit::Intensity,
    .help = "The highest value to change. By default that of the tissue in which each stroke begins."};
inline constexpr Parameter kKeepInside{.name = "keep-inside",
                                       .label = "Keep the inside, and cut all else",
                                       .kind = ParameterKind::Flag,
                                       .help = "Without this, what the outline covers is cut away."};

}  // namespace isofront::tool_option
