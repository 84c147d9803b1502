#pragma once

#include "core/change/sample.h"

namespace isofront::change {

/// Speckle is in proportion to the amplitude, so ratios scatter alike on dark and on bright ground. Rounding,
/// clipping and the removal of thermal noise break that in the dark. This is the amplitude that must be added
/// to both images to mend it, and 0 where nothing is broken. The later amplitudes count `gain` times.
double estimateNoiseFloor(const Sample& sample, double gain);

}  // namespace isofront::change
