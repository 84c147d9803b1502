#include "core/image/polygon.h"

#include <algorithm>
#include <cmath>

namespace isofront {

SparseMask polygonOf(const Geometry& geometry, int axis, std::int64_t slice, const std::vector<Ring>& rings) {
  const int across = axis == 0 ? 1 : 0;
  const int down = axis == 2 ? 1 : 2;
  const auto firstFrom = [&](double position, int along) {
    return static_cast<std::int64_t>(
        std::ceil(std::clamp(position, 0.0, static_cast<double>(geometry.size[along]))));
  };
  std::vector<std::pair<std::int64_t, std::int64_t>> crossings;  // A row, and the first voxel past an edge.
  for (const Ring& corners : rings) {
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
      const ContinuousIndex& from = corners[corner];
      const ContinuousIndex& to = corners[(corner + 1) % corners.size()];
      const std::int64_t end = firstFrom(std::max(from[down], to[down]), down);
      for (std::int64_t row = firstFrom(std::min(from[down], to[down]), down); row < end; ++row) {
        const double share = (static_cast<double>(row) - from[down]) / (to[down] - from[down]);
        crossings.emplace_back(row, firstFrom(std::lerp(from[across], to[across], share), across));
      }
    }
  }
  std::ranges::sort(crossings);
  SparseMask::Builder builder(geometry);
  for (std::size_t entry = 0; entry + 1 < crossings.size(); entry += 2) {
    Index voxel;
    voxel[axis] = slice;
    voxel[down] = crossings[entry].first;
    voxel[across] = crossings[entry].second;
    const std::int64_t end = crossings[entry + 1].second;
    if (across == 0) builder.addRun(voxel, end - voxel[0]);
    for (; across != 0 && voxel[across] < end; ++voxel[across]) builder.addRun(voxel, 1);
  }
  return builder.finish();
}

}  // namespace isofront
