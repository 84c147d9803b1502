#pragma once

#include <span>
#include <string_view>

#include "core/base/parameters.h"

namespace isofront {

/// What a scene's numbers are. Complex samples are read as their magnitude, which is an amplitude.
enum class SarUnits { Amplitude, Power, Decibels, Complex };

inline constexpr Parameter kSarUnits{
    .name = "units",
    .label = "Units",
    .kind = ParameterKind::Choice,
    .choices = "auto|amplitude|power|db|complex",
    .help = "What a radar image's numbers are. By default this is guessed from the file."};

/// As kSarUnits names them.
std::string_view unitsName(SarUnits units);
/// Takes any case. Nothing for "auto"; throws UsageError for any other unknown name.
std::optional<SarUnits> unitsNamed(std::string_view name);

/// Converts in place. NaN stays. Negative amplitudes and powers, which noise removal leaves, count as 0,
/// and 0 is kDarkestDecibels.
void convertUnits(std::span<float> values, SarUnits from, SarUnits to);

/// Far below any radar's noise.
inline constexpr float kDarkestDecibels = -100;

}  // namespace isofront
