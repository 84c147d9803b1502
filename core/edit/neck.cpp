#include "core/edit/neck.h"

#include "core/edit/crop.h"
#include "core/edit/drawing.h"
#include "core/edit/morphology.h"

namespace isofront {
namespace {

/// The depths of a box's voxels in levels, and who owns each. A rim of outside voxels spares bounds checks.
class Basin {
 public:
  enum Owner : std::uint8_t { kNobody, kKept, kDiscarded };

  Basin(Device& device, const SparseMask& solid) : box_(grown(solid.bounds(), 1)) {
    constexpr float kLevelsPerVoxel = 8;
    constexpr float kDeepest = 60000;

    const Size size = box_.size();
    strides_ = {1, size[0], size[0] * size[1]};
    levels_.resize(box_.voxelCount());
    owners_.resize(box_.voxelCount());
    const edit::Crop crop(solid, 0);
    const Image depths = edit::distancesOf(device, crop.mask, DistanceTo::Outside);
    const auto gain = static_cast<float>(kLevelsPerVoxel / crop.grid.finestSpacing());
    solid.forEachRun(crop.box, [&](const Index& first, std::int64_t length) {
      std::ranges::transform(
          depths.voxels<float>().subspan(offsetIn(crop.box, first), length), levels_.begin() + offset(first),
          [&](float depth) { return static_cast<std::uint16_t>(std::min(depth * gain, kDeepest)); });
    });
  }

  [[nodiscard]] std::int64_t offset(const Index& voxel) const { return offsetIn(box_, voxel); }
  [[nodiscard]] Owner owner(std::int64_t at) const { return owners_[at]; }

  /// Whether `test(offset)` holds for a voxel of the 3 × 3 × 3 round one.
  template <class Test>
  [[nodiscard]] bool anyAround(std::int64_t at, Test test) const {
    for (int near = 0; near < 27; ++near) {
      if (test(at + near % 3 - 1 + (near / 3 % 3 - 1) * strides_[1] + (near / 9 - 1) * strides_[2]))
        return true;
    }
    return false;
  }

  /// The way up from a voxel to the middle of its part. Without it, a click near the surface would start
  /// below the neck, and lose its own part.
  [[nodiscard]] std::vector<std::int64_t> climb(const Index& voxel) const {
    std::vector<std::int64_t> way{offset(voxel)};
    for (std::int64_t best = way.back();; way.push_back(best)) {
      const std::int64_t at = best;
      static_cast<void>(anyAround(at, [&](std::int64_t near) {
        if (levels_[near] > levels_[best]) best = near;
        return false;
      }));
      if (best == at) return way;
    }
  }

  /// Each owner spreads through the deepest voxels first. Returns the level at which the two first met.
  int flood(std::int64_t kept, std::int64_t discarded, std::int64_t voxels, const Progress& progress) {
    constexpr std::int64_t kVoxelsPerReport = 1 << 18;
    std::vector<std::vector<std::int64_t>> waiting(std::ranges::max(levels_) + 1);
    std::vector<std::size_t> taken(waiting.size());
    int level = 0;
    const auto claim = [&](std::int64_t at, Owner owner) {
      owners_[at] = owner;
      waiting[levels_[at]].push_back(at);
      level = std::max<int>(level, levels_[at]);
    };
    claim(kept, kKept);
    claim(discarded, kDiscarded);
    int met = 0;
    for (std::int64_t done = 0; level > 0;) {
      if (taken[level] == waiting[level].size()) {
        waiting[level].clear();
        taken[level--] = 0;
        continue;
      }
      if (++done % kVoxelsPerReport == 0)
        progress.report(static_cast<double>(done) / static_cast<double>(voxels));
      const std::int64_t at = waiting[level][taken[level]++];
      for (const std::int64_t stride : strides_) {
        for (const std::int64_t near : {at - stride, at + stride}) {
          if (levels_[near] == 0 || owners_[near] == owners_[at]) continue;
          if (owners_[near] == kNobody) {
            claim(near, owners_[at]);
          } else {
            met = std::max<int>(met, std::min(levels_[at], levels_[near]));
          }
        }
      }
    }
    return met;
  }

  /// The level of an owner's deepest voxel.
  [[nodiscard]] int peak(Owner owner) const {
    int deepest = 0;
    for (std::size_t at = 0; at < levels_.size(); ++at)
      deepest = std::max<int>(deepest, owners_[at] == owner ? levels_[at] : 0);
    return deepest;
  }

 private:
  Region box_;
  std::array<std::int64_t, 3> strides_{};
  std::vector<std::uint16_t> levels_;  ///< 0 outside.
  std::vector<Owner> owners_;
};

}  // namespace

NeckCut cutAtNeck(Device& device, const SparseMask& voxels, const Index& keep, const Index& discard,
                  const Progress& progress) {
  constexpr double kWidestNeck = 0.9;  // Of the thinner part. Anything wider is a ripple of the surface.
  const SparseMask solid = withoutHoles(device, voxels);
  if (!solid.inside(keep) || !solid.inside(discard))
    throw UsageError("Both clicks must lie inside the shape.");
  progress.report(0.2);
  Basin basin(device, solid);
  const std::int64_t kept = basin.climb(keep).back();
  const std::int64_t discarded = basin.climb(discard).back();
  const auto noNeck = [] {
    return UsageError("No neck lies between the two clicks. Click in a thicker part of the leak.");
  };
  if (kept == discarded) throw noNeck();
  const int neck = basin.flood(kept, discarded, solid.insideCount(), progress.stage(0.4, 0.9));
  if (neck > kWidestNeck * std::min(basin.peak(Basin::kKept), basin.peak(Basin::kDiscarded))) throw noNeck();

  const auto isKept = [&](std::int64_t at) { return basin.owner(at) == Basin::kKept; };
  const SparseMask lost =
      voxelsWhere(solid, [&](const Index& at) { return basin.owner(basin.offset(at)) == Basin::kDiscarded; });
  return {lost.intersected(voxels),
          voxelsWhere(lost, [&](const Index& at) { return basin.anyAround(basin.offset(at), isKept); })};
}

}  // namespace isofront
