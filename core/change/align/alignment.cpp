#include "core/change/align/alignment.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>

#include "core/change/align/features.h"
#include "core/change/align/fit.h"
#include "core/change/align/patches.h"

namespace isofront {
namespace change {
namespace {

constexpr std::int64_t kOverviewEdge = 1024;
/// Smaller images hold too few patches to tell a fit from chance.
constexpr std::int64_t kSmallestChecked = 96;
/// In smaller images, change alone can remove all likeness, and chance can match many features.
constexpr std::int64_t kSmallestRefused = 160;
/// Standard scores.
constexpr double kCertain = 5;
constexpr double kLikelyInPlace = 4;
constexpr double kLikely = 3.5;
/// So many matches do not agree by chance, and then a likely fit of the patches is enough.
constexpr std::int64_t kConvincingInliers = 36;
constexpr std::int64_t kFewestInliers = 10;
constexpr std::int64_t kFewestPatches = 24;
/// In pixels, in the worst corner. A pair that is off by less is not resampled, and a fit with a greater
/// standard error is rough.
constexpr double kTolerance = 0.5;
/// Over the whole overlap that is about half a pixel.
constexpr double kWorstError = 1;
constexpr double kNearlyInPlace = 4;
/// An offset within so many standard errors is chance.
constexpr double kErrorsExplained = 3.5;

class Aligner {
 public:
  Aligner(Job& job, const Scene& before, const Scene& after, const Progress& progress)
      : job_(job), before_(before), after_(after), progress_(progress) {
    const auto pixels = std::max(before.grid().voxelCount(), after.grid().voxelCount());
    overviewStep_ = static_cast<std::int64_t>(std::ceil(std::sqrt(pixels) / kOverviewEdge));
  }

  /// The fit of a pair that lines up nearly as it is. A few patches show that, so the scenes are not read
  /// whole.
  std::optional<PatchFit> fitInPlace() {
    for (const std::int64_t step : std::set<std::int64_t>{1, 2, 2 * overviewStep_}) {
      const PatchFit fit = fitAt({}, step);
      if (isSound(fit, kCertain)) return sharpened(fit, step);
      correlationInPlace_ = std::max(correlationInPlace_, fit.correlation);
      likelyInPlace_ = likelyInPlace_ || fit.certainty >= kLikelyInPlace;
    }
    return {};
  }

  std::optional<PatchFit> fitByFeatures(std::int64_t& inliers) {
    const Features first = findFeatures(job_, before_, overviewStep_, progress_.stage(0, 0.4));
    const Features second = findFeatures(job_, after_, overviewStep_, progress_.stage(0.4, 0.8));
    done_ = 0.8;
    // Small turns come first. Each search finds those up to half a step beyond its angles.
    for (const double middle : {0, 180, 72, -72, 126, -126}) {
      const std::array angles{middle - 30, middle - 15, middle, middle + 15, middle + 30};
      const FeatureFit rough = fitFeatures(job_, first, second, angles);
      progress_.report(done_);
      inliers = rough.inliers;
      const bool convincing = inliers >= kConvincingInliers;
      if (convincing || (middle == 0 && inliers >= kFewestInliers && !likelyInPlace_)) {
        if (const auto fit = confirmed(rough.toAfter, convincing)) return fit;
      }
      if (!convincing) continue;
      const auto reach = static_cast<double>(2 * Patch::kReach * overviewStep_);
      (rough.toAfter.distance({}, before_.grid().region()) < reach ? likelyInPlace_ : likelyElsewhere_) =
          true;
      if (likelyInPlace_) break;
    }
    return {};
  }

  /// Whether features match elsewhere than in place, though no fit came of it.
  [[nodiscard]] bool likelyElsewhere() const { return likelyElsewhere_ && !likelyInPlace_; }

  /// Whether both images show more than speckle all over, and still are not alike as they lie.
  [[nodiscard]] bool plainlyUnrelated() const {
    const auto scoreOf = [](const std::vector<Patch>& patches, int lag) {
      std::vector<double> values;
      values.reserve(patches.size());
      // One object in a blank image must not pass for structure, so each patch counts for little.
      for (const Patch& patch : patches)
        values.push_back(std::min((patch.at(lag, lag) + patch.at(-lag, lag)) / 2, 0.1));
      return standardScore(values);
    };
    if (likelyInPlace_) return false;
    bool structured = false;
    for (const std::int64_t step : {overviewStep_, 2 * overviewStep_}) {
      const PatchLattice lattice(job_, before_, after_, {}, step);
      const auto [first, second] = lattice.compareEachWithItself();
      if (scoreOf(lattice.compare({}), 0) > kLikely) return false;
      structured = structured || std::min(scoreOf(first, 3), scoreOf(second, 3)) > kLikely;
    }
    return structured;
  }

 private:
  static bool isSound(const PatchFit& fit, double certainty) {
    return fit.certainty >= certainty && std::isfinite(fit.error);
  }

  PatchFit fitAt(const Affine& start, std::int64_t step) {
    progress_.report(done_);
    return fitPatches(job_, before_, after_, start, step);
  }

  /// The patches' fit from that of features, if they bear it out.
  std::optional<PatchFit> confirmed(const Affine& rough, bool convincing) {
    for (const std::int64_t step : {overviewStep_, 2 * overviewStep_}) {
      const PatchFit fit = fitAt(rough, step);
      // Ground that repeats itself also matches elsewhere, but no better than in place.
      const bool elsewhere =
          fit.toAfter.distance({}, fit.overlap) > static_cast<double>(2 * Patch::kReach * step);
      if (!isSound(fit, convincing ? kLikely : kCertain) ||
          (elsewhere && fit.correlation < correlationInPlace_))
        continue;
      const PatchFit sharp = sharpened(fit, step);
      // With few inliers, a loose or small fit is more likely chance.
      if (convincing ||
          (sharp.error < kTolerance * static_cast<double>(overviewStep_) && sharp.patches >= kFewestPatches))
        return sharp;
    }
    return {};
  }

  /// Goes on to finer patches for as long as they improve the fit.
  PatchFit sharpened(PatchFit fit, std::int64_t step) {
    while (step > 1) {
      step = (step + 2) / 3;
      const PatchFit finer = fitAt(fit.toAfter, step);
      if (!isSound(finer, kLikely) || finer.error > fit.error) break;
      fit = finer;
    }
    return fit;
  }

  Job& job_;
  const Scene& before_;
  const Scene& after_;
  const Progress& progress_;
  std::int64_t overviewStep_ = 1;
  double correlationInPlace_ = 0;
  bool likelyInPlace_ = false;
  bool likelyElsewhere_ = false;
  double done_ = 0;
};

Alignment align(Job& job, const Scene& before, const Scene& after, std::string_view mode,
                const Progress& progress) {
  const auto refusal = [&](std::string_view cause) {
    return Error(
        fmt::format("'{}' cannot be aligned with '{}': {}", after.info().name, before.info().name, cause));
  };
  const Size& size = before.grid().size;
  const bool sameSize = size == after.grid().size;
  const bool mayStay = sameSize && mode != "required";
  if (mode == "off" && !sameSize) throw refusal("their sizes differ, and alignment is off.");
  if (mode == "off" || (mayStay && std::min(size[0], size[1]) < kSmallestChecked)) return {};

  Alignment alignment;
  Aligner aligner(job, before, after, progress);
  std::optional<PatchFit> fit = aligner.fitInPlace();
  const bool inPlace = fit.has_value();
  if (!fit) fit = aligner.fitByFeatures(alignment.inliers);
  const std::string_view remedy = sameSize ? " If they line up already, turn alignment off." : "";
  const bool refusable = !fit && std::min(size[0], size[1]) >= kSmallestRefused;
  if (refusable && aligner.likelyElsewhere())
    throw refusal(fmt::format("their features match, but too loosely for a fit.{}", remedy));
  if (!fit && (!mayStay || (refusable && aligner.plainlyUnrelated())))
    throw refusal(
        fmt::format("they have no features in common. Check that they show the same ground.{}", remedy));
  if (!fit)
    return {.warnings = {"The images share too little detail to check that they line up. They were compared "
                         "as they are."}};

  const double offset = fit->toAfter.distance({}, fit->overlap);
  const double explained = std::max(kTolerance, kErrorsExplained * fit->error);
  const bool rough = fit->error > kTolerance;
  // A rough fit is no reason to move a pair that nearly lines up.
  const bool nearly = offset <= kNearlyInPlace + explained || (inPlace && fit->error > kWorstError);
  const bool stays = rough ? nearly && mayStay : offset <= explained;
  if (!stays && fit->error > kWorstError)
    throw refusal(fmt::format("the best fit may be off by {:.1f} pixels.{}", fit->error, remedy));
  if (rough && (!stays || offset > explained)) {
    alignment.warnings.push_back(
        fmt::format("The images share little detail, and may be {:.1f} pixels apart in a corner.",
                    stays ? offset : fit->error));
  }
  alignment.state = stays ? Alignment::State::Confirmed : Alignment::State::Moved;
  if (!stays) alignment.toAfter = fit->toAfter;
  alignment.residual = fit->residual;
  alignment.error = fit->error;
  alignment.patches = fit->patches;
  return alignment;
}

}  // namespace
}  // namespace change

std::string_view Alignment::stateName() const {
  return state == State::Moved ? "moved" : state == State::Confirmed ? "confirmed" : "unchecked";
}

Alignment alignScenes(Device& device, const Scene& before, const Scene& after, std::string_view mode,
                      const Progress& progress) {
  change::Job job(device);
  Alignment alignment = change::align(job, before, after, mode, progress);
  alignment.solveSeconds = job.solveSeconds();
  return alignment;
}

}  // namespace isofront
