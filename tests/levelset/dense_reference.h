#pragma once

#include "core/levelset/setup.h"

namespace isofront::test {

/// The textbook scheme for φ_t = −P |∇φ| + c κ |∇φ|, in double precision on every voxel: Godunov's gradient,
/// central curvature, P taken at the voxel, and no band or reinitialisation. It shares no code with the
/// solver. P must be smooth.
Mask solveDensely(const Image& speed, const std::vector<Seed>& seeds, double smoothness, double time);

}  // namespace isofront::test
