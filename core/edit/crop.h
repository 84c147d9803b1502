#pragma once

#include <cmath>

#include "core/compute/distance.h"
#include "core/image/regions.h"
#include "core/image/sparse_mask.h"

namespace isofront::edit {

/// The box round a set of voxels. Work on it costs what the set's extent costs, not the image's.
struct Crop {
  /// With room for `reach`, a length, and one voxel more, as far as the grid goes.
  Crop(const SparseMask& voxels, double reach) : grid(voxels.geometry()), box(voxels.bounds()) {
    Size room{};
    for (int axis = 0; axis < 3; ++axis)
      room[axis] = static_cast<std::int64_t>(std::ceil(reach / grid.spacing[axis])) + 1;
    box = grown(box, room).intersection(grid.region());
    mask = voxels.toMask(box);
  }

  /// The voxels of the box whose values pass a test.
  template <class T, class Test>
  [[nodiscard]] SparseMask where(std::span<const T> values, Test test) const {
    std::vector<std::uint8_t> passed(values.size());
    std::transform(values.begin(), values.end(), passed.begin(), test);
    return {grid, box, passed};
  }

  Geometry grid;
  Region box;
  Mask mask;
};

inline Image distancesOf(Device& device, const Mask& mask, DistanceTo target) {
  return download(distanceTransform(device, upload(device, mask.image()), target));
}

}  // namespace isofront::edit
