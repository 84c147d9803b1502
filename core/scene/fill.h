#pragma once

// What programs write where there is no data, without tagging it as such.

#include "core/scene/scene.h"

namespace isofront {

/// Turns -9999 and its like into NaN, and returns whether there were any.
bool blankFillValues(std::span<float> values, bool wholeNumbers);

/// Turns the zeros that run in from either end of a row into NaN.
void blankZeroEnds(std::span<float> row);

/// Does so in each row, and returns whether those were nearly all the zeros. Open water has many others.
bool blankZeroFrame(std::span<float> rows, std::int64_t width);

/// Whether zeros frame the scene, for one in which they may be data too: they do if they are nearly all at
/// the ends of rows, and meet speckled ground along straight edges. It reads a few strips.
bool hasZeroFrame(const Scene& scene);

/// The pixels of a scene with its fill values and its frame as NaN, if it has either.
std::optional<Image> withoutFill(const Scene& scene);

}  // namespace isofront
