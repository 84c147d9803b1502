#pragma once

#include "core/levelset/solver.h"
#include "tests/support/fixtures.h"

namespace isofront::test {

/// With these thresholds, an image of values from −1 to 1 is P itself.
Parameters speedParameters(double smoothness, std::optional<double> time = {});

Image constantImage(const Geometry& geometry, double value);

/// A smooth P, mostly positive, with lumps where it is negative. It is near 1 at the middle of the image.
Image lumpySpeed(const Geometry& geometry, unsigned seed);

Index middleOf(const Geometry& geometry);
Mask ballMask(const Geometry& geometry, const Index& centre, double radius);

/// `inside` on the mask and `outside` elsewhere, with Gaussian noise.
Image paint(const Mask& mask, double inside, double outside, double noise = 0, unsigned seed = 1);

/// Runs to the end, checks the solver's invariants, and returns the mask.
Mask finish(Solver& solver);
Mask solve(const Image& image, const Setup& setup, const Parameters& parameters);

/// The radius of the disc or ball that has the mask's volume.
double radiusOfVolume(const Mask& mask);

/// How many voxels are inside both.
std::int64_t overlap(const Mask& first, const Mask& second);

}  // namespace isofront::test
