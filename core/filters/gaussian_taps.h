#pragma once

#include <cstdint>
#include <vector>

namespace isofront {

/// The largest sigma, in voxels, that is convolved directly.
inline constexpr double kWidestDirectSigma = 8;

/// The voxels each way that a Gaussian of `sigma` voxels reads.
std::int64_t gaussianRadius(double sigma);

/// The weights at 0 to `radius` voxels ahead, for a sampled Gaussian of `sigma` voxels or its derivative of
/// order 1 or 2. They are scaled to be exact on polynomials up to that order, so for a small sigma they
/// become central differences. Behind, they are the same, or for order 1 negated.
std::vector<double> gaussianTaps(double sigma, std::int64_t radius, int order);

}  // namespace isofront
