#include "core/levelset/auto/rays.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/image/regions.h"
#include "core/image/sampling.h"

namespace isofront::levelset {
namespace {

constexpr int kRaysAcross = 6;
constexpr int kRays = 6 * kRaysAcross * kRaysAcross;
/// Scanners' noise is correlated between neighbours, so differences are taken this many voxels apart.
constexpr int kNoiseLag = 3;
constexpr int kNoiseRadius = 5;

/// Rays pass through the cells of a cube's faces, or lie evenly on a circle in a flat region. So they are the
/// same however the image's axes are flipped or ordered.
ContinuousIndex directionOf(int ray, const Size& size) {
  ContinuousIndex direction;
  if (const auto flat = std::ranges::find(size, 1); flat != size.end()) {
    const auto across = static_cast<int>(flat - size.begin());
    const double angle = (2 * ray + 1) * std::numbers::pi / kRays;
    direction[(across + 1) % 3] = std::cos(angle);
    direction[(across + 2) % 3] = std::sin(angle);
    return direction;
  }
  const auto slope = [](int cell) {
    return std::tan((2 * (cell % kRaysAcross) + 1 - kRaysAcross) * std::numbers::pi / (4 * kRaysAcross));
  };
  const int face = ray / (kRaysAcross * kRaysAcross);
  direction[face % 3] = face < 3 ? 1 : -1;
  direction[(face + 1) % 3] = slope(ray);
  direction[(face + 2) % 3] = slope(ray / kRaysAcross);
  return direction;
}

/// The step along a ray, in voxels.
ContinuousIndex stepOf(int ray, const Geometry& geometry, const Size& size) {
  ContinuousIndex step = directionOf(ray, size);
  for (int axis = 0; axis < 3; ++axis) step[axis] *= size[axis] > 1 ? 1 : 0;
  const double length = std::max(std::hypot(step[0], step[1], step[2]), 1e-9);
  for (int axis = 0; axis < 3; ++axis)
    step[axis] *= geometry.finestSpacing() / (geometry.spacing[axis] * length);
  return step;
}

/// Linear interpolation, or the nearest voxel where a neighbour has no data.
float interpolate(const Size& size, std::span<const float> voxels, const ContinuousIndex& position) {
  const double value = valueBetween(voxels, size, position, 0);
  return static_cast<float>(std::isfinite(value) ? value
                                                 : valueBetween(voxels, size, position, kToNearestVoxel));
}

}  // namespace

DeviceImage blurredCrop(const Problem& problem, Region& region, double sigma) {
  const Image& image = problem.channels.front();
  if (sigma == 0) return upload(problem.device, image.cropped(region).toFloat());
  const FilterChain chain = {{"gaussian", Parameters().set(filter_setting::kSigma, sigma)}};
  region = grown(region, chainMargin(problem.geometry(), chain)).intersection(problem.geometry().region());
  const bool whole = region == problem.geometry().region();
  return applyChain(problem.device, upload(problem.device, whole ? image : image.cropped(region)), chain);
}

Region around(const Problem& problem, const Index& centre, double distance) {
  const Region voxel{centre, {centre[0] + 1, centre[1] + 1, centre[2] + 1}};
  return widened(voxel, distance, problem.geometry()).intersection(problem.box());
}

std::vector<Ray> castRays(const Problem& problem, const Index& centre, double sigma, int reach) {
  const Region within = around(problem, centre, reach * problem.geometry().finestSpacing());
  Region region = within;
  const Image patch = download(blurredCrop(problem, region, sigma));
  const auto voxels = patch.voxels<float>();
  std::vector<Ray> rays(kRays);
  for (int index = 0; index < kRays; ++index) {
    const ContinuousIndex step = stepOf(index, problem.geometry(), within.size());
    for (int sample = 0; sample < reach; ++sample) {
      ContinuousIndex position = toContinuous(centre);
      for (int axis = 0; axis < 3; ++axis) position[axis] += sample * step[axis];
      const Index nearest = nearestVoxel(position);
      if (!within.contains(nearest)) break;
      for (int axis = 0; axis < 3; ++axis) {
        position[axis] = std::clamp(position[axis] - static_cast<double>(region.begin[axis]), 0.0,
                                    static_cast<double>(patch.geometry().size[axis] - 1));
      }
      const float value = interpolate(patch.geometry().size, voxels, position);
      if (!std::isfinite(value)) break;
      rays[index].push_back(value);
    }
  }
  std::erase_if(rays, [](const Ray& ray) { return ray.empty(); });
  return rays;
}

double blurredAt(const Problem& problem, const Index& voxel, double sigma) {
  Region region = around(problem, voxel, 0);
  const Image patch = download(blurredCrop(problem, region, sigma));
  return patch.at({voxel[0] - region.begin[0], voxel[1] - region.begin[1], voxel[2] - region.begin[2]});
}

double noiseAt(const Problem& problem, const Index& centre) {
  const Geometry& geometry = problem.geometry();
  const Image& image = problem.channels.front();
  const Region near = around(problem, centre, kNoiseRadius * geometry.finestSpacing());
  std::vector<double> differences;
  for (int axis = 0; axis < 3; ++axis) {
    if (geometry.spacing[axis] > 1.5 * geometry.finestSpacing()) continue;  // Thick slices differ by anatomy.
    forEachVoxel(near, [&](const Index& index) {
      Index other = index;
      other[axis] += kNoiseLag;
      const double difference = near.contains(other) ? image.at(other) - image.at(index) : NAN;
      if (std::isfinite(difference)) differences.push_back(std::abs(difference));
    });
  }
  return kDeviationPerMad * quantile(std::move(differences), 0.5) / std::numbers::sqrt2;
}

}  // namespace isofront::levelset
