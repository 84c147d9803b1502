#include "core/change/align/patches.h"

#include <algorithm>
#include <cmath>

#include "core/change/align/texture.h"
#include "core/scene/tiles.h"

namespace isofront::change {
namespace {

/// Round a patch: room for the shifts and the blur.
constexpr std::int32_t kPatchRim = Patch::kReach + 3;
constexpr std::int64_t kMostPatchesAcross = 12;
/// Chance correlations of patches are never smaller than this, and no patch counts for more than five times
/// it.
constexpr double kLeastChanceSpread = 0.03;
constexpr double kMostSpreads = 5;

}  // namespace

PatchLattice::PatchLattice(Job& job, const Scene& before, const Scene& after, const Affine& toAfter,
                           std::int64_t step)
    : job_(job),
      after_(after),
      overlap_(toAfter.inverse().bounds(after.grid().region()).intersection(before.grid().region())) {
  if (overlap_.voxelCount() == 0) return;
  const double side = std::sqrt(overlap_.voxelCount()) / static_cast<double>(step);
  edge_ = side < 200 ? 16 : side < 480 ? 32 : 48;
  const std::int32_t window = edge_ + 2 * kPatchRim;
  windows_ = {.size = {window, window}, .step = step};
  const Index corner{overlap_.begin[0] - kPatchRim * step, overlap_.begin[1] - kPatchRim * step, 0};
  for (const Region& patch :
       sampleWindows(sceneGrid(overlap_.size()[0], overlap_.size()[1]), edge_ * step, kMostPatchesAcross))
    windows_.corners.push_back({corner[0] + patch.begin[0], corner[1] + patch.begin[1], 0});
  before_ = textureOf(before, {});
}

std::vector<Patch> PatchLattice::compare(const Affine& toAfter, int reach) const {
  if (before_.empty()) return {};
  return correlate(before_, textureOf(after_, toAfter), reach);
}

std::array<std::vector<Patch>, 2> PatchLattice::compareEachWithItself() const {
  if (before_.empty()) return {};
  const Buffer after = textureOf(after_, {});
  return {correlate(before_, before_, Patch::kReach), correlate(after, after, Patch::kReach)};
}

Buffer PatchLattice::textureOf(const Scene& scene, const Affine& toScene) const {
  Buffer texture = job_.device.allocate(windows_.stacked().area() * sizeof(float));
  makeTexture(job_, gather(job_, scene, toScene, windows_), windows_.stacked(), texture);
  return texture;
}

std::vector<Patch> PatchLattice::correlate(const Buffer& first, const Buffer& second, int reach) const {
  const int across = 2 * reach + 1;
  const std::size_t shifts = static_cast<std::size_t>(across) * across;
  const std::size_t count = windows_.corners.size();
  const Buffer results = job_.device.allocate(count * shifts * sizeof(float));
  textureKernel(job_, "correlate")(job_.overItems(count * shifts), first, second,
                                   static_cast<std::int32_t>(count), windows_.size.x, edge_, reach, results);
  const auto correlations = results.read<float>(count * shifts);
  const double middle = (windows_.size.x - 1) / 2.0;
  std::vector<Patch> patches;
  for (std::size_t n = 0; n < count; ++n) {
    const auto own = std::span(correlations).subspan(n * shifts, shifts);
    if (std::ranges::any_of(own, [](float value) { return std::isnan(value); })) continue;
    Patch& patch =
        patches.emplace_back(Patch{Affine::ofWindow(windows_.corners[n], windows_.step)({middle, middle})});
    for (int row = 0; row < across; ++row)
      std::copy_n(&own[row * across], across, &patch.correlations[Patch::placeOf(-reach, row - reach)]);
  }
  return patches;
}

double standardScore(const std::vector<double>& values) {
  // Two imagined values steady the estimate where few are negative.
  double squares = 2 * kLeastChanceSpread * kLeastChanceSpread;
  double negatives = 2;
  for (const double value : values) {
    squares += value < 0 ? value * value : 0;
    negatives += value < 0;
  }
  const double spread = std::max(kLeastChanceSpread, std::sqrt(squares / negatives));
  double sum = 0;
  for (const double value : values) sum += std::min(value / spread, kMostSpreads);
  return sum / std::sqrt(std::max<std::size_t>(values.size(), 16));
}

}  // namespace isofront::change
