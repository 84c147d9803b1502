#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/image/mask.h"

namespace isofront {

/// An immutable picture of φ, good enough to draw and mesh with sub-voxel accuracy.
///
/// A value is φ scaled so that ±127 is the limit of the band. It is negative exactly where the voxel is
/// inside. The grid is cut into blocks. Successive snapshots share the blocks that did not change, so
/// comparing block pointers tells what to draw or mesh again, and keeping many snapshots costs little.
class FrontSnapshot {
 public:
  static constexpr std::int64_t kBlockEdge = 32;
  static constexpr std::int8_t kFarOutside = 127;

  /// kBlockEdge values a row and kBlockEdge rows a slice, even where the image ends sooner.
  struct Block {
    std::vector<std::int8_t> values;
    std::int64_t insideCount = 0;
  };
  /// Null stands for a block that is far outside throughout.
  using BlockPointer = std::shared_ptr<const Block>;

  FrontSnapshot() = default;
  /// Far outside everywhere.
  explicit FrontSnapshot(const Geometry& geometry);

  [[nodiscard]] const Geometry& geometry() const { return geometry_; }
  /// The number of blocks along each axis. blocks() runs through them with i fastest.
  [[nodiscard]] Size blockCounts() const;
  [[nodiscard]] const std::vector<BlockPointer>& blocks() const { return blocks_; }
  /// The voxels of a block that lie in the image.
  [[nodiscard]] Region blockRegion(std::size_t block) const;

  /// Copies a region, i fastest. What lies beyond the image reads as far outside, which closes surfaces.
  void copy(const Region& region, std::span<std::int8_t> values) const;
  [[nodiscard]] bool inside(const Index& index) const;
  [[nodiscard]] std::int64_t insideCount() const;
  [[nodiscard]] Mask toMask() const;

  /// New values for a region of the image, i fastest.
  struct Patch {
    Region region;
    std::span<const std::int8_t> values;
  };
  /// This snapshot with the patches laid over it. Patches may reach beyond the image.
  [[nodiscard]] FrontSnapshot patched(std::span<const Patch> patches) const;

 private:
  template <class Visit>
  void forEachRow(const Region& region, Visit visit) const;

  Geometry geometry_;
  std::vector<BlockPointer> blocks_;
};

}  // namespace isofront
