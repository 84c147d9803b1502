#include "core/measure/agreement.h"

#include <algorithm>
#include <numeric>

#include "core/base/quantile.h"
#include "core/compute/distance.h"
#include "core/image/regions.h"

namespace isofront {
namespace {

SparseMask borderOf(const SparseMask& voxels) {
  const Geometry& grid = voxels.geometry();
  const Region box = grown(voxels.bounds(), 1);
  const Mask padded = voxels.toMask(box);
  const Size& size = padded.geometry().size;
  // A stride of 0 compares a voxel with itself.
  const std::int64_t right = grid.size[0] > 1 ? 1 : 0;
  const std::int64_t down = grid.size[1] > 1 ? size[0] : 0;
  const std::int64_t up = grid.size[2] > 1 ? size[0] * size[1] : 0;
  const std::uint8_t* values = padded.voxels().data();
  SparseMask::Builder border(grid);
  voxels.forEachRun(box, [&](const Index& first, std::int64_t length) {
    const std::uint8_t* at = values + offsetIn(box, first);
    for (std::int64_t i = 0; i < length; ++i, ++at) {
      if ((at[-right] & at[right] & at[-down] & at[down] & at[-up] & at[up]) == 0)
        border.addRun({first[0] + i, first[1], first[2]}, 1);
    }
  });
  return border.finish();
}

std::vector<float> distancesBetween(Device& device, const SparseMask& from, const SparseMask& to,
                                    const Region& box) {
  const Image field =
      download(distanceTransform(device, upload(device, to.toMask(box).image()), DistanceTo::Inside));
  const auto values = field.voxels<float>();
  std::vector<float> distances;
  from.forEachRun(box, [&](const Index& first, std::int64_t length) {
    const auto run = values.subspan(offsetIn(box, first), length);
    distances.append_range(run);
  });
  return distances;
}

}  // namespace

Agreement agreementOf(Device& device, const SparseMask& first, const SparseMask& second) {
  const auto total = static_cast<double>(first.insideCount() + second.insideCount());
  Agreement agreement{
      .dice = total == 0 ? 1 : 2 * static_cast<double>(first.intersected(second).insideCount()) / total};
  if (first.insideCount() == 0 || second.insideCount() == 0) return agreement;
  SurfaceDistances result;
  if (agreement.dice < 1) {
    const Region box = first.united(second).bounds();
    const std::array borders{borderOf(first), borderOf(second)};
    for (int from = 0; from < 2; ++from) {
      std::vector<float> distances = distancesBetween(device, borders[from], borders[1 - from], box);
      result.mean += std::accumulate(distances.begin(), distances.end(), 0.0);
      result.hausdorff = std::max<double>(result.hausdorff, std::ranges::max(distances));
      result.hausdorff95 = std::max(result.hausdorff95, interpolatedQuantile(distances, 0.95));
    }
    result.mean /= static_cast<double>(borders[0].insideCount() + borders[1].insideCount());
  }
  agreement.distances = result;
  return agreement;
}

}  // namespace isofront
