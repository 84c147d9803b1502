#include "core/measure/agreement.h"

#include <algorithm>
#include <numeric>

#include "core/compute/distance.h"

namespace isofront {
namespace {

/// `box` must hold the voxels.
SparseMask borderOf(const SparseMask& voxels, Region box) {
  const Geometry& grid = voxels.geometry();
  for (int axis = 0; axis < 3; ++axis) {
    --box.begin[axis];
    ++box.end[axis];
  }
  const Mask padded = voxels.toMask(box);
  const Size& size = padded.geometry().size;
  // A stride of 0 compares a voxel with itself.
  const std::int64_t right = grid.size[0] > 1 ? 1 : 0;
  const std::int64_t down = grid.size[1] > 1 ? size[0] : 0;
  const std::int64_t up = grid.size[2] > 1 ? size[0] * size[1] : 0;
  const std::uint8_t* values = padded.voxels().data();
  SparseMask::Builder border(grid);
  voxels.forEachRun(box, [&](const Index& first, std::int64_t length) {
    const std::uint8_t* at =
        values +
        padded.geometry().offset({first[0] - box.begin[0], first[1] - box.begin[1], first[2] - box.begin[2]});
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
    const auto run = values.subspan(
        field.geometry().offset({first[0] - box.begin[0], first[1] - box.begin[1], first[2] - box.begin[2]}),
        length);
    distances.insert(distances.end(), run.begin(), run.end());
  });
  return distances;
}

double quantile(std::vector<float>& values, double share) {
  const double rank = share * static_cast<double>(values.size() - 1);
  const auto lower = values.begin() + static_cast<std::ptrdiff_t>(rank);
  std::nth_element(values.begin(), lower, values.end());
  if (lower + 1 == values.end()) return *lower;
  return *lower + (rank - static_cast<double>(lower - values.begin())) *
                      (*std::min_element(lower + 1, values.end()) - *lower);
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
    const std::array borders{borderOf(first, first.bounds()), borderOf(second, second.bounds())};
    for (int from = 0; from < 2; ++from) {
      std::vector<float> distances = distancesBetween(device, borders[from], borders[1 - from], box);
      result.mean += std::accumulate(distances.begin(), distances.end(), 0.0);
      result.hausdorff = std::max(result.hausdorff, quantile(distances, 1));
      result.hausdorff95 = std::max(result.hausdorff95, quantile(distances, 0.95));
    }
    result.mean /= static_cast<double>(borders[0].insideCount() + borders[1].insideCount());
  }
  agreement.distances = result;
  return agreement;
}

}  // namespace isofront
