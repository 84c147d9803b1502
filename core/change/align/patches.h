#pragma once

#include <array>
#include <vector>

#include "core/change/gather.h"

namespace isofront::change {

/// How well a patch of the earlier image matches the later, at each shift round where a fit puts it.
struct Patch {
  static constexpr int kReach = 4;
  static constexpr int kAcross = 2 * kReach + 1;

  PlanePoint centre;  ///< In the earlier image's pixels.
  std::array<float, std::size_t{kAcross} * kAcross> correlations{};

  static int placeOf(int x, int y) { return (y + kReach) * kAcross + x + kReach; }
  [[nodiscard]] double at(int x, int y) const { return correlations[placeOf(x, y)]; }
};

/// A lattice of patches, which do not overlap, over the ground that two scenes share.
class PatchLattice {
 public:
  /// Each pixel of a patch is the mean of `step`² pixels.
  PatchLattice(Job& job, const Scene& before, const Scene& after, const Affine& toAfter, std::int64_t step);

  /// The bounds of that ground in the earlier image.
  [[nodiscard]] const Region& overlap() const { return overlap_; }
  /// The patches that have data, and are not flat, in both images. Shifts beyond `reach` are left 0.
  [[nodiscard]] std::vector<Patch> compare(const Affine& toAfter, int reach = Patch::kReach) const;
  /// The patches of the earlier and of the later image, each compared with itself.
  [[nodiscard]] std::array<std::vector<Patch>, 2> compareEachWithItself() const;

 private:
  [[nodiscard]] Buffer textureOf(const Scene& scene, const Affine& toScene) const;
  [[nodiscard]] std::vector<Patch> correlate(const Buffer& first, const Buffer& second, int reach) const;

  Job& job_;
  const Scene& after_;
  Region overlap_;
  std::int32_t edge_ = 0;
  Windows windows_;
  Buffer before_;
};

/// How many standard errors the mean of the values lies above 0. The negative values give their spread, which
/// a few clear patches among many blank ones would inflate otherwise.
double standardScore(const std::vector<double>& values);

}  // namespace isofront::change
