#include "core/image/sparse_mask.h"

#include <algorithm>
#include <stdexcept>

#include "core/image/runs.h"

namespace isofront {
namespace {

std::int64_t blocksAlong(std::int64_t voxels) {
  return (voxels + SparseMask::kBlockEdge - 1) / SparseMask::kBlockEdge;
}

void enclose(Region& bounds, const Region& part) {
  if (bounds.end[0] == bounds.begin[0]) bounds = part;
  for (int axis = 0; axis < 3; ++axis) {
    bounds.begin[axis] = std::min(bounds.begin[axis], part.begin[axis]);
    bounds.end[axis] = std::max(bounds.end[axis], part.end[axis]);
  }
}

}  // namespace

SparseMask::SparseMask(const Mask& mask)
    : SparseMask(mask.geometry(), mask.geometry().region(), mask.voxels()) {}

SparseMask::SparseMask(const Geometry& geometry, const Region& region, std::span<const std::uint8_t> values) {
  if (std::ssize(values) != region.voxelCount()) throw std::logic_error("Values do not fill their region.");
  Builder builder(geometry);
  forEachValueRun(region, values.data(), [&](const Index& first, std::int64_t length, std::uint8_t) {
    builder.addRun(first, length);
  });
  *this = builder.finish();
}

SparseMask SparseMask::whereNegative(const Image& phi) {
  Mask inside(phi.geometry());
  phi.visit([&](auto values) {
    std::transform(values.begin(), values.end(), inside.voxels().begin(),
                   [](double value) { return value < 0; });
  });
  return SparseMask(inside);
}

SparseMask::SparseMask(const Geometry& geometry, std::vector<Entry> entries) : geometry_(geometry) {
  Table table;
  for (const Entry& entry : entries) {
    table.insideCount += entry.block->insideCount;
    enclose(table.bounds, entry.block->bounds);
  }
  table.entries = std::move(entries);
  table.entries.shrink_to_fit();
  table_ = std::make_shared<Table>(std::move(table));
}

std::int64_t SparseMask::blockNumber(const Index& index) const {
  const Size& size = geometry_.size;
  return index[0] / kBlockEdge +
         blocksAlong(size[0]) * (index[1] / kBlockEdge + blocksAlong(size[1]) * (index[2] / kBlockEdge));
}

Region SparseMask::blockRegion(std::int64_t number) const {
  Region region;
  for (int axis = 0; axis < 3; ++axis) {
    const std::int64_t count = blocksAlong(geometry_.size[axis]);
    region.begin[axis] = number % count * kBlockEdge;
    region.end[axis] = std::min(region.begin[axis] + kBlockEdge, geometry_.size[axis]);
    number /= count;
  }
  return region;
}

/// Null where no bit is set.
SparseMask::BlockPointer SparseMask::makeBlock(std::int64_t number, Rows rows) const {
  Block block;
  std::array<std::uint32_t, 3> used{};  // For each axis, the positions at which there is a voxel.
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows[row] == 0) continue;
    block.insideCount += std::popcount(rows[row]);
    used[0] |= rows[row];
    used[1] |= 1U << (row % kBlockEdge);
    used[2] |= 1U << (row / kBlockEdge);
  }
  if (block.insideCount == 0) return nullptr;
  const Index corner = blockRegion(number).begin;
  for (int axis = 0; axis < 3; ++axis) {
    block.bounds.begin[axis] = corner[axis] + std::countr_zero(used[axis]);
    block.bounds.end[axis] = corner[axis] + std::bit_width(used[axis]);
  }
  block.rows = std::move(rows);
  return std::make_shared<Block>(std::move(block));
}

/// The entries from the block of a voxel onwards.
std::span<const SparseMask::Entry> SparseMask::entriesFrom(const Index& index) const {
  const std::vector<Entry>& entries = table_->entries;
  const std::int64_t number = blockNumber(index);
  const auto before = [&](const Entry& entry) { return entry.number < number; };
  return {std::ranges::partition_point(entries, before), entries.end()};
}

bool SparseMask::inside(const Index& index) const {
  if (!bounds().contains(index)) return false;
  const auto entries = entriesFrom(index);
  return !entries.empty() && entries[0].number == blockNumber(index) &&
         (entries[0].block->rows[rowOf(index[1], index[2])] >> (index[0] % kBlockEdge) & 1U) != 0;
}

Mask SparseMask::toMask(const Region& region) const {
  Mask mask(geometry_.cropped(region));
  stamp<std::uint8_t>(region, mask.voxels(), 1);
  return mask;
}

/// Calls `visit(number, this one's block, the other's)` in order, where either has a block.
template <class Visit>
void SparseMask::forEachPair(const SparseMask& other, Visit visit) const {
  if (insideCount() > 0 && other.insideCount() > 0 && geometry_.size != other.geometry_.size) {
    throw std::logic_error("Sets of voxels differ in size.");
  }
  const BlockPointer none;
  std::span<const Entry> mine = table_->entries;
  std::span<const Entry> theirs = other.table_->entries;
  while (!mine.empty() || !theirs.empty()) {
    const bool inMine = !mine.empty() && (theirs.empty() || mine[0].number <= theirs[0].number);
    const bool inTheirs = !theirs.empty() && (mine.empty() || theirs[0].number <= mine[0].number);
    visit((inMine ? mine : theirs)[0].number, inMine ? mine[0].block : none,
          inTheirs ? theirs[0].block : none);
    mine = mine.subspan(inMine ? 1 : 0);
    theirs = theirs.subspan(inTheirs ? 1 : 0);
  }
}

template <class Operation>
SparseMask SparseMask::combined(const SparseMask& other, Operation operation) const {
  std::vector<Entry> entries;
  bool changed = false;
  forEachPair(other, [&](std::int64_t number, const BlockPointer& mine, const BlockPointer& theirs) {
    BlockPointer result;
    if (mine && theirs) {
      Rows rows(mine->rows.size());
      std::transform(mine->rows.begin(), mine->rows.end(), theirs->rows.begin(), rows.begin(), operation);
      // NOLINTNEXTLINE(performance-move-const-arg): makeBlock() does take them by value.
      result = rows == mine->rows ? mine : makeBlock(number, std::move(rows));
    } else if (operation(mine ? 1U : 0U, theirs ? 1U : 0U) != 0) {
      result = mine ? mine : theirs;
    }
    changed = changed || result != mine;
    if (result) entries.push_back({number, std::move(result)});
  });
  return changed ? SparseMask(geometry_, std::move(entries)) : *this;
}

SparseMask SparseMask::united(const SparseMask& other) const {
  if (geometry_.size != other.geometry_.size) throw std::logic_error("Sets of voxels differ in size.");
  return combined(other, [](std::uint32_t a, std::uint32_t b) { return a | b; });
}

SparseMask SparseMask::subtracted(const SparseMask& other) const {
  if (bounds().intersection(other.bounds()).voxelCount() == 0) return *this;
  return combined(other, [](std::uint32_t a, std::uint32_t b) { return a & ~b; });
}

SparseMask SparseMask::intersected(const SparseMask& other) const {
  if (bounds().intersection(other.bounds()).voxelCount() == 0) return SparseMask(geometry_);
  return combined(other, [](std::uint32_t a, std::uint32_t b) { return a & b; });
}

SparseMask SparseMask::withGeometry(const Geometry& geometry) const {
  if (geometry.size != geometry_.size) throw std::logic_error("The new grid has another size.");
  SparseMask moved = *this;
  moved.geometry_ = geometry;
  return moved;
}

std::vector<Region> SparseMask::changedRegions(const SparseMask& other) const {
  std::vector<Region> regions;
  if (table_ == other.table_) return regions;
  forEachPair(other, [&](std::int64_t number, const BlockPointer& mine, const BlockPointer& theirs) {
    if (mine == theirs || (mine && theirs && mine->rows == theirs->rows)) return;
    regions.push_back((mine ? *this : other).blockRegion(number));
  });
  return regions;
}

std::int64_t SparseMask::bytesBeyond(const SparseMask& other) const {
  if (table_ == other.table_) return 0;
  std::size_t bytes = sizeof(Table) + table_->entries.size() * sizeof(Entry);
  forEachPair(other, [&](std::int64_t, const BlockPointer& mine, const BlockPointer& theirs) {
    if (mine && mine != theirs) bytes += sizeof(Block) + mine->rows.size() * sizeof(std::uint32_t);
  });
  return static_cast<std::int64_t>(bytes);
}

bool SparseMask::operator==(const SparseMask& other) const {
  return geometry_.size == other.geometry_.size && insideCount() == other.insideCount() &&
         changedRegions(other).empty();
}

void SparseMask::Builder::addRun(const Index& first, std::int64_t length) {
  const Geometry& grid = empty_.geometry_;
  if (!grid.contains({0, first[1], first[2]})) return;
  const std::int64_t end = std::min(first[0] + length, grid.size[0]);
  for (std::int64_t i = std::max<std::int64_t>(first[0], 0); i < end;) {
    const std::int64_t left = i - i % kBlockEdge;
    const std::int64_t right = std::min(end, left + kBlockEdge);
    Rows& rows = blocks_[empty_.blockNumber({i, first[1], first[2]})];
    if (rows.empty()) rows.resize(kBlockEdge * std::min(kBlockEdge, grid.size[2]));
    rows[rowOf(first[1], first[2])] |= bitRange(i - left, right - left);
    i = right;
  }
}

SparseMask SparseMask::Builder::finish() {
  std::vector<Entry> entries;
  entries.reserve(blocks_.size());
  for (auto& block : blocks_)
    entries.push_back({block.first, empty_.makeBlock(block.first, std::move(block.second))});
  blocks_.clear();
  return {empty_.geometry_, std::move(entries)};
}

}  // namespace isofront
