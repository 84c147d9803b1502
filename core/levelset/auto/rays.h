#pragma once

#include <vector>

#include "core/base/quantile.h"
#include "core/levelset/models/models.h"

namespace isofront::levelset {

/// A region of the first channel as float32, after a Gaussian of `sigma` that also reads beyond the region.
/// Returns the blur with its margin, and widens `region` to match.
DeviceImage blurredCrop(const Problem& problem, Region& region, double sigma);

/// The voxels of the working box within `distance` of a voxel along each axis.
Region around(const Problem& problem, const Index& centre, double distance);

/// Intensities along a ray, one of the finest voxels apart. It ends with the working box or the data.
using Ray = std::vector<float>;

/// Rays of `reach` samples from a voxel, evenly spread in direction, through the blurred image.
/// None if the voxel has no data.
std::vector<Ray> castRays(const Problem& problem, const Index& centre, double sigma, int reach);

/// The blurred image at a voxel.
double blurredAt(const Problem& problem, const Index& voxel, double sigma);

/// The standard deviation of noise and texture round a voxel, in the unblurred image.
double noiseAt(const Problem& problem, const Index& centre);

/// Of a normal distribution: its standard deviation over its median absolute deviation.
inline constexpr double kDeviationPerMad = 1.4826;

}  // namespace isofront::levelset
