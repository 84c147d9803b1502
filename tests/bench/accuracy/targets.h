#pragma once

#include <string>
#include <vector>

#include "core/compute/device.h"
#include "core/image/mask.h"

namespace isofront::test {

/// A labelled structure, and where the first click goes.
struct Target {
  std::string name;
  Image image;
  Mask truth;  ///< The labelled component that holds the seed.
  Index seed;
};

/// The labelled 3D targets of cases.json.
std::vector<Target> listedTargets(Device& device);
/// The same, each twice, clicked at random voxels that lie at least half as deep as the deepest.
std::vector<Target> movedTargets(Device& device);
/// Every other label of those label maps with at least 1,000 voxels in one piece, clicked at its deepest
/// voxel.
std::vector<Target> otherTargets(Device& device);

struct Piece {
  Mask mask;
  std::int64_t voxels = 0;
};
Piece largestPiece(Device& device, const Mask& mask);

/// The voxel furthest from the mask's outside, and from the image's border.
Index deepestVoxel(Device& device, const Mask& mask);

}  // namespace isofront::test
