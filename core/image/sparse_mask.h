#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "core/image/mask.h"

namespace isofront {

/// An immutable set of voxels: one bit a voxel, kept only for the blocks of the grid that hold any.
///
/// A copy costs one pointer. The result of an operation shares every block that did not change, so keeping
/// earlier versions for undo costs only the changed blocks (4 KB each), and changedRegions() tells what to
/// draw or mesh again. Any number of threads may read one.
class SparseMask {
 public:
  static constexpr std::int64_t kBlockEdge = 32;
  class Builder;

  SparseMask() = default;
  /// No voxels.
  explicit SparseMask(const Geometry& geometry) : geometry_(geometry) {}
  /// The voxels that are not 0.
  explicit SparseMask(const Mask& mask);
  /// The voxels of a region whose values, i fastest, are not 0. The region may reach beyond the grid.
  SparseMask(const Geometry& geometry, const Region& region, std::span<const std::uint8_t> values);
  /// The inside of a level set.
  static SparseMask whereNegative(const Image& phi);

  [[nodiscard]] const Geometry& geometry() const { return geometry_; }
  [[nodiscard]] std::int64_t insideCount() const { return table_->insideCount; }
  /// The smallest region that holds every voxel. Empty where there is none.
  [[nodiscard]] const Region& bounds() const { return table_->bounds; }
  /// False beyond the grid.
  [[nodiscard]] bool inside(const Index& index) const;

  /// Calls `visit(first voxel, length)` for runs along i that together cover the voxels within the region.
  /// The order is by block, and a run ends where its block does.
  template <class Visit>
  void forEachRun(const Region& region, Visit visit) const;
  /// Sets the voxels of the set to `value` in a region's buffer, i fastest, and leaves the others alone.
  template <class T>
  void stamp(const Region& region, std::span<T> values, T value) const;
  /// 0 and 1 on the whole grid.
  [[nodiscard]] Mask toMask() const { return toMask(geometry_.region()); }
  /// 0 and 1 on the grid of a region, which may reach beyond this one's.
  [[nodiscard]] Mask toMask(const Region& region) const;

  /// Set operations by index. The grids must have the same size.
  [[nodiscard]] SparseMask united(const SparseMask& other) const;
  [[nodiscard]] SparseMask subtracted(const SparseMask& other) const;
  [[nodiscard]] SparseMask intersected(const SparseMask& other) const;
  /// The same voxels on another grid of the same size.
  [[nodiscard]] SparseMask withGeometry(const Geometry& geometry) const;

  /// The blocks, cut to the grid, in which the two differ. Against an empty set: the blocks that hold voxels.
  [[nodiscard]] std::vector<Region> changedRegions(const SparseMask& other) const;
  /// The memory that this set holds and `other` does not share.
  [[nodiscard]] std::int64_t bytesBeyond(const SparseMask& other) const;
  /// Whether both hold the same voxels, by index.
  bool operator==(const SparseMask& other) const;

 private:
  /// Row j + 32 k of a block holds voxel i in bit i.
  using Rows = std::vector<std::uint32_t>;
  struct Block {
    Rows rows;
    std::int64_t insideCount = 0;
    Region bounds;  ///< In voxels of the grid.
  };
  using BlockPointer = std::shared_ptr<const Block>;
  struct Entry {
    std::int64_t number = 0;  ///< Blocks are numbered with i fastest.
    BlockPointer block;       ///< Never null, never without a voxel.
  };
  struct Table {
    std::vector<Entry> entries;  ///< By number.
    std::int64_t insideCount = 0;
    Region bounds;
  };

  SparseMask(const Geometry& geometry, std::vector<Entry> entries);
  [[nodiscard]] std::int64_t blockNumber(const Index& index) const;
  [[nodiscard]] Region blockRegion(std::int64_t number) const;
  [[nodiscard]] BlockPointer makeBlock(std::int64_t number, Rows rows) const;
  [[nodiscard]] std::span<const Entry> entriesFrom(const Index& index) const;
  template <class Visit>
  void forEachPair(const SparseMask& other, Visit visit) const;
  template <class Operation>
  [[nodiscard]] SparseMask combined(const SparseMask& other, Operation operation) const;
  static std::size_t rowOf(std::int64_t j, std::int64_t k) {
    return j % kBlockEdge + kBlockEdge * (k % kBlockEdge);
  }
  /// The bits from `from` up to, but not including, `to`.
  static std::uint32_t bitRange(std::int64_t from, std::int64_t to) {
    return static_cast<std::uint32_t>((std::uint64_t{1} << to) - (std::uint64_t{1} << from));
  }

  Geometry geometry_;
  std::shared_ptr<const Table> table_ = std::make_shared<Table>();
};

/// Collects runs of voxels in any order.
class SparseMask::Builder {
 public:
  explicit Builder(const Geometry& geometry) : empty_(geometry) {}
  /// Adds `length` voxels along i. What lies beyond the grid is left out.
  void addRun(const Index& first, std::int64_t length);
  /// Leaves the builder empty.
  [[nodiscard]] SparseMask finish();

 private:
  SparseMask empty_;
  std::map<std::int64_t, Rows> blocks_;
};

template <class Visit>
void SparseMask::forEachRun(const Region& region, Visit visit) const {
  const Region within = region.intersection(bounds());
  if (within.voxelCount() == 0) return;
  const std::int64_t last = blockNumber({within.end[0] - 1, within.end[1] - 1, within.end[2] - 1});
  for (const Entry& entry : entriesFrom(within.begin)) {
    if (entry.number > last) break;
    const Region part = entry.block->bounds.intersection(within);
    if (part.voxelCount() == 0) continue;
    const std::int64_t left = part.begin[0] - part.begin[0] % kBlockEdge;
    const std::uint32_t wanted = bitRange(part.begin[0] - left, part.end[0] - left);
    for (std::int64_t k = part.begin[2]; k < part.end[2]; ++k) {
      for (std::int64_t j = part.begin[1]; j < part.end[1]; ++j) {
        for (std::uint32_t bits = entry.block->rows[rowOf(j, k)] & wanted; bits != 0;) {
          const int from = std::countr_zero(bits);
          const int length = std::countr_one(bits >> from);
          visit(Index{left + from, j, k}, std::int64_t{length});
          bits &= ~bitRange(from, from + length);
        }
      }
    }
  }
}

template <class T>
void SparseMask::stamp(const Region& region, std::span<T> values, T value) const {
  const Size extent = region.size();
  forEachRun(region, [&](const Index& first, std::int64_t length) {
    const std::int64_t row = first[1] - region.begin[1] + extent[1] * (first[2] - region.begin[2]);
    std::fill_n(values.data() + first[0] - region.begin[0] + extent[0] * row, length, value);
  });
}

}  // namespace isofront
