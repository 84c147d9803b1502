#pragma once

#include <cmath>

#include "core/compute/distance.h"
#include "core/image/sparse_mask.h"

namespace isofront::edit {

/// The box round a set of voxels. Work on it costs what the set's extent costs, not the image's.
struct Crop {
  /// With room for `reach`, a length, and one voxel more, as far as the grid goes.
  Crop(const SparseMask& voxels, double reach) : grid(voxels.geometry()), box(voxels.bounds()) {
    for (int axis = 0; axis < 3; ++axis) {
      const auto room = static_cast<std::int64_t>(std::ceil(reach / grid.spacing[axis])) + 1;
      box.begin[axis] -= room;
      box.end[axis] += room;
    }
    box = box.intersection(grid.region());
    mask = voxels.toMask(box);
  }

  [[nodiscard]] std::int64_t offset(const Index& voxel) const {
    return mask.geometry().offset(
        {voxel[0] - box.begin[0], voxel[1] - box.begin[1], voxel[2] - box.begin[2]});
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
