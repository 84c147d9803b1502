#pragma once

#include "core/change/align/detail.h"

namespace isofront::change {

/// The similarities under which two whole images correlate best at a coarse scale: a few dozen of all that
/// turn by up to 34°, scale by up to a quarter and shift the middle by up to a third of the size. This finds
/// ground that is too faint for features, but most of what it gives is chance. Small images give none.
std::vector<Affine> searchDensely(Job& job, const Level& whole);

}  // namespace isofront::change
