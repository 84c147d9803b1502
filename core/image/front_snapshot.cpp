#include "core/image/front_snapshot.h"

#include <algorithm>
#include <cstring>

namespace isofront {

FrontSnapshot::FrontSnapshot(const Geometry& geometry) : geometry_(geometry) {
  const Size counts = blockCounts();
  blocks_.resize(counts[0] * counts[1] * counts[2]);
}

Size FrontSnapshot::blockCounts() const {
  Size counts{};
  for (int axis = 0; axis < 3; ++axis) counts[axis] = (geometry_.size[axis] + kBlockEdge - 1) / kBlockEdge;
  return counts;
}

Region FrontSnapshot::blockRegion(std::size_t block) const {
  const Size counts = blockCounts();
  auto rest = static_cast<std::int64_t>(block);
  Region region;
  for (int axis = 0; axis < 3; ++axis) {
    region.begin[axis] = rest % counts[axis] * kBlockEdge;
    region.end[axis] = std::min(region.begin[axis] + kBlockEdge, geometry_.size[axis]);
    rest /= counts[axis];
  }
  return region;
}

/// Calls `visit(block, offset in the block, offset in the region, length)` for each piece of a row.
template <class Visit>
void FrontSnapshot::forEachRow(const Region& region, Visit visit) const {
  const Region within = region.intersection(geometry_.region());
  const Size counts = blockCounts();
  const Size extent = region.size();
  for (std::int64_t k = within.begin[2]; k < within.end[2]; ++k) {
    for (std::int64_t j = within.begin[1]; j < within.end[1]; ++j) {
      const std::int64_t firstBlock = counts[0] * (j / kBlockEdge + counts[1] * (k / kBlockEdge));
      const std::int64_t inBlock = kBlockEdge * (j % kBlockEdge + kBlockEdge * (k % kBlockEdge));
      const std::int64_t inRegion = extent[0] * (j - region.begin[1] + extent[1] * (k - region.begin[2]));
      for (std::int64_t i = within.begin[0]; i < within.end[0];) {
        const std::int64_t length = std::min(kBlockEdge - i % kBlockEdge, within.end[0] - i);
        visit(firstBlock + i / kBlockEdge, inBlock + i % kBlockEdge, inRegion + i - region.begin[0], length);
        i += length;
      }
    }
  }
}

void FrontSnapshot::copy(const Region& region, std::span<std::int8_t> values) const {
  std::ranges::fill(values, kFarOutside);
  forEachRow(region, [&](std::int64_t block, std::int64_t from, std::int64_t to, std::int64_t length) {
    if (blocks_[block]) std::memcpy(&values[to], &blocks_[block]->values[from], length);
  });
}

bool FrontSnapshot::inside(const Index& index) const {
  std::int8_t value = 0;
  copy({index, {index[0] + 1, index[1] + 1, index[2] + 1}}, {&value, 1});
  return value < 0;
}

std::int64_t FrontSnapshot::insideCount() const {
  std::int64_t count = 0;
  for (const BlockPointer& block : blocks_) count += block ? block->insideCount : 0;
  return count;
}

Mask FrontSnapshot::toMask() const {
  Mask mask(geometry_);
  std::uint8_t* voxels = mask.voxels().data();
  forEachRow(geometry_.region(),
             [&](std::int64_t block, std::int64_t from, std::int64_t to, std::int64_t length) {
               if (!blocks_[block]) return;
               const std::int8_t* row = &blocks_[block]->values[from];
               std::transform(row, row + length, voxels + to, [](std::int8_t value) { return value < 0; });
             });
  return mask;
}

FrontSnapshot FrontSnapshot::patched(std::span<const Patch> patches) const {
  const std::int64_t blockVoxels = kBlockEdge * kBlockEdge * std::min(kBlockEdge, geometry_.size[2]);
  std::vector<std::shared_ptr<Block>> changed(blocks_.size());
  for (const Patch& patch : patches) {
    forEachRow(patch.region,
               [&](std::int64_t block, std::int64_t to, std::int64_t from, std::int64_t length) {
                 if (!changed[block]) {
                   changed[block] =
                       blocks_[block] ? std::make_shared<Block>(*blocks_[block]) : std::make_shared<Block>();
                   changed[block]->values.resize(blockVoxels, kFarOutside);
                 }
                 std::memcpy(&changed[block]->values[to], &patch.values[from], length);
               });
  }
  FrontSnapshot next = *this;
  for (std::size_t block = 0; block < changed.size(); ++block) {
    if (!changed[block]) continue;
    const auto& values = changed[block]->values;
    if (blocks_[block] && blocks_[block]->values == values) continue;
    std::int32_t inside = 0;
    std::int8_t lowest = kFarOutside;
    for (const std::int8_t value : values) {
      inside += value < 0;
      lowest = std::min(lowest, value);
    }
    changed[block]->insideCount = inside;
    next.blocks_[block] = lowest == kFarOutside ? nullptr : changed[block];
  }
  return next;
}

}  // namespace isofront
