#include "core/levelset/auto/start.h"

#include <algorithm>
#include <cmath>

#include "core/compute/distance.h"
#include "core/image/regions.h"

namespace isofront::levelset {
namespace {

/// On an edge, the mean step across the surface is at least this share of the steps' root mean square,
constexpr double kLeastAgreement = 0.3;
/// and this many standard errors.
constexpr double kLeastErrors = 4;

}  // namespace

std::optional<Seed> ballOfStart(const Problem& problem) {
  const Mask& start = problem.setup.start;
  const Region bounds = start.empty() ? Region() : boundsOf(start);
  const Region region = widened(bounds, problem.tiling.unit, problem.geometry()).intersection(problem.box());
  if (bounds.voxelCount() == 0 || region.voxelCount() == 0) return {};
  const DeviceImage mask =
      upload(problem.device, start.image().withGeometry(problem.geometry()).cropped(region));
  const Image depths = download(distanceTransform(problem.device, mask, DistanceTo::Outside));
  const auto values = depths.voxels<float>();
  const std::int64_t offset = std::ranges::max_element(values) - values.begin();
  if (values[offset] == 0) return {};
  const Size size = region.size();
  return Seed{{region.begin[0] + offset % size[0], region.begin[1] + offset / size[0] % size[1],
               region.begin[2] + offset / (size[0] * size[1])},
              values[offset]};
}

std::optional<StartEdge> edgeOfStart(const Problem& problem) {
  const Mask& start = problem.setup.start;
  const Image& image = problem.channels.front();
  const Region region = grown(boundsOf(start), 1).intersection(problem.box());
  double faces = 0, levels = 0, steps = 0, squares = 0;
  forEachVoxel(region, [&](const Index& voxel) {
    for (int axis = 0; axis < 3; ++axis) {
      Index next = voxel;
      if (++next[axis] == region.end[axis] || start.inside(voxel) == start.inside(next)) continue;
      const double here = image.at(voxel), there = image.at(next);
      const double step = start.inside(voxel) ? here - there : there - here;
      if (!std::isfinite(step)) continue;
      ++faces;
      levels += (here + there) / 2;
      steps += step;
      squares += step * step;
    }
  });
  if (std::abs(steps) <= std::sqrt(squares) * std::max(kLeastAgreement * std::sqrt(faces), kLeastErrors))
    return {};
  return StartEdge{levels / faces, steps > 0};
}

}  // namespace isofront::levelset
