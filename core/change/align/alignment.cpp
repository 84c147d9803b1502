#include "core/change/align/alignment.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/change/align/features.h"
#include "core/change/align/fit.h"
#include "core/change/align/search.h"
#include "core/scene/fill.h"
#include "core/scene/tiles.h"

namespace isofront {
namespace change {
namespace {

constexpr double kOverviewEdge = 1024;
/// Larger scenes are first compared in a lattice of windows, and fits are finished there.
constexpr std::int32_t kWindowEdge = 64;
constexpr std::int64_t kWindowsAcross = 10;
/// Coarser levels hold too few edges for their directions to tell anything.
constexpr std::size_t kDirectionLevels = 3;
/// Smaller images hold too little to tell anything from chance,
constexpr std::int64_t kSmallestChecked = 48;
/// and in smaller ones than this, one change or correlated speckle can remove all likeness.
constexpr std::int64_t kSmallestRefused = 80;

/// Standard scores. Unrelated images reach the first in place a few times in a thousand. The best of all fits
/// to them can reach the second, but then has rivals. It stays well below the third.
constexpr double kAlike = 3.5;
constexpr double kFound = 7.5;
constexpr double kCertain = 11;
/// A fit must lead its rivals by this much evidence.
constexpr double kLead = 18;
/// In the overview's pixels. Fits that are closer than this are no rivals.
constexpr double kNear = 6;
/// With less correlation, a frame or a straight shore may be all that matches, and a better fit may exist.
constexpr double kDecisiveCorrelation = 0.2;
/// A fit that is not decisive must raise the score by this factor, or the pair stays as it lies.
constexpr double kGainToMove = 1.6;

/// In pixels, in the worst corner. A pair that is off by less is not resampled, and a fit with a greater
/// standard error is rough.
constexpr double kTolerance = 0.5;
/// Over the whole overlap that is about half a pixel.
constexpr double kWorstError = 1;
/// An offset that exceeds the tolerance by no more standard errors than this is chance.
constexpr double kErrorsExplained = 3;

bool isDecisive(const DenseFit& fit, std::int64_t step) {
  return fit.significance >= kCertain && fit.correlation >= kDecisiveCorrelation &&
         fit.error <= kTolerance * static_cast<double>(step);
}

/// About twice the log-likelihood of a fit. The more fits of its kind there are, the more chance can give.
double evidenceOf(const DenseFit& fit) {
  const double turn = std::abs(std::log(fit.toAfter.turn));
  return fit.significance * fit.significance - (turn < 0.03 ? 0 : turn < 0.7 ? 10 : 20);
}

/// The least score of a true pair whose structure promises so much. Change may take most of a high one.
double leastScore(double promised) {
  return std::min(promised - 2, std::clamp(0.3 * promised, kAlike, kAlike + 1));
}

struct Finding {
  enum class Kind {
    Fit,      ///< One that chance cannot explain.
    Alike,    ///< The images are alike as they lie. The fit starts from there, but is no reason to move them.
    Unknown,  ///< Either shows too little structure to tell.
    Unrelated,  ///< Both show structure, and still are not alike.
  };

  Kind kind = Kind::Unknown;
  DenseFit fit;
  std::int64_t inliers = 0;
};

/// A picture that was moved or cut has a black frame, whose edge would outshine faint ground. Zeros that run
/// in from the ends of rows become no data, unless there are many others, as on open water.
void blankFrame(const Buffer& power, IntPair size) {
  std::vector<float> values = power.read<float>(size.area());
  if (blankZeroFrame(values, size.x)) power.writeBytes(std::as_bytes(std::span(values)));
}

class Aligner {
 public:
  Aligner(Job& job, const Scene& before, const Scene& after, const Progress& progress)
      : job_(job), before_(before), after_(after), progress_(progress) {
    const auto pixels = std::max(before.grid().voxelCount(), after.grid().voxelCount());
    step_ = static_cast<std::int64_t>(std::ceil(std::sqrt(pixels) / kOverviewEdge));
  }

  Finding find() {
    using enum Finding::Kind;
    progress_.report(0);
    // A few windows show that a large pair lines up, so it is not read whole.
    if (std::sqrt(before_.grid().voxelCount()) > kWindowEdge * kWindowsAcross) {
      if (const DenseFit fit = fitInWindows({}, 1); isDecisive(fit, 1)) return {Fit, fit};
    }
    if (!readOverviews()) return {};
    const std::vector<Likeness> likeness = compare(job_, levels_, {});
    const double score = significanceOf(likeness);
    if (score >= kAlike) inPlace_ = fitDensely(job_, levels_, {});
    if (isDecisive(inPlace_, step_)) return {Fit, sharpened(inPlace_)};

    if (!fitByFeatures(score < kAlike)) fitBySearch();
    if (standsOut() && (isDecisive(fits_[0], step_) || fits_[0].significance >= kGainToMove * score))
      return {Fit, sharpened(fits_[0]), inliers_};
    const double least = leastScore(promisedScore(levels_, likeness));
    if (score < least && scoreOfDirections() < least) return {Unrelated};
    return score >= kAlike ? Finding{Alike, sharpened(inPlace_)} : Finding{};
  }

 private:
  bool readOverviews() {
    const auto windowOf = [&](const Scene& scene) {
      const Size& size = scene.grid().size;
      return Windows{{Index{}}, sizeOf({{}, {size[0] / step_, size[1] / step_, 1}}), step_};
    };
    if (windowOf(before_).size.area() == 0 || windowOf(after_).size.area() == 0) return false;
    const auto detailOf = [&](const Scene& scene, double from) {
      const Windows window = windowOf(scene);
      const Gathered overview = gather(job_, scene, {}, window, progress_.stage(from, from + 0.4));
      blankFrame(overview.power, window.size);
      return Detail(job_, window, overview);
    };
    levels_ = pyramidOver(job_, {detailOf(before_, 0), detailOf(after_, 0.4)});
    return true;
  }

  DenseFit fitInWindows(const Affine& start, std::int64_t step) {
    const Region overlap =
        start.inverse().bounds(after_.grid().region()).intersection(before_.grid().region());
    if (overlap.voxelCount() == 0) return {};
    Windows windows{.size = {kWindowEdge, kWindowEdge}, .step = step};
    for (const Region& window :
         sampleWindows(sceneGrid(overlap.size()[0], overlap.size()[1]), kWindowEdge * step, kWindowsAcross))
      windows.corners.push_back({overlap.begin[0] + window.begin[0], overlap.begin[1] + window.begin[1], 0});
    const Windows later = windows.placedIn(start);
    const Level finest{{job_, windows, gather(job_, before_, {}, windows)},
                       {job_, later, gather(job_, after_, {}, later)}};
    return fitDensely(job_, pyramidOver(job_, finest), start);
  }

  double scoreOfDirections() {
    std::vector<Level> directions;
    for (const auto& [before, after] : std::span(levels_).first(std::min(levels_.size(), kDirectionLevels)))
      directions.push_back({before.directions(job_), after.directions(job_)});
    return significanceOf(compare(job_, directions, {}));
  }

  [[nodiscard]] bool isNear(const DenseFit& fit, const Affine& other) const {
    return fit.distance(other) < kNear * static_cast<double>(step_);
  }

  /// Keeps the fit from `start`, and returns whether it is the best so far.
  bool tryFrom(const Affine& start) {
    progress_.report(0.8);
    DenseFit fit = fitDensely(job_, levels_, start);
    const auto place = std::ranges::upper_bound(fits_, evidenceOf(fit), std::greater(), evidenceOf);
    const bool best = place == fits_.begin();
    fits_.insert(place, std::move(fit));
    return best;
  }

  /// Whether the best fit is clearly better than chance and than any that lies elsewhere.
  [[nodiscard]] bool standsOut() const {
    if (fits_.empty() || fits_[0].significance < kFound) return false;
    const DenseFit& best = fits_[0];
    const auto rival =
        std::ranges::find_if(fits_, [&](const DenseFit& fit) { return !isNear(best, fit.toAfter); });
    const double beaten = std::max(rival != fits_.end() ? evidenceOf(*rival) : 0,
                                   isNear(best, inPlace_.toAfter) ? 0 : evidenceOf(inPlace_));
    return evidenceOf(best) >= beaten + kLead;
  }

  /// Returns whether the fit is decisive.
  bool fitByFeatures(bool anyTurn) {
    constexpr std::size_t kFew = 150;
    constexpr std::size_t kMany = 600;
    constexpr std::int64_t kFewestInliers = 5;
    const Features first = findFeatures(job_, levels_[0].before);
    const Features second = findFeatures(job_, levels_[0].after);
    // Small turns come first. Each search finds those up to half a step beyond its angles.
    for (const auto& [middle, count] : std::initializer_list<std::pair<double, std::size_t>>{
             {0, kFew}, {0, kMany}, {180, kMany}, {72, kMany}, {-72, kMany}, {126, kMany}, {-126, kMany}}) {
      if (middle != 0 && !anyTurn) break;
      const std::array angles{middle - 30, middle - 15, middle, middle + 15, middle + 30};
      const FeatureFit rough = fitFeatures(job_, first.strongest(count), second.strongest(count), angles);
      if (rough.inliers >= kFewestInliers && tryFrom(rough.toAfter)) inliers_ = rough.inliers;
      if (!fits_.empty() && isDecisive(fits_[0], step_)) return true;
    }
    return false;
  }

  void fitBySearch() {
    constexpr std::size_t kFinalists = 4;
    constexpr int kTrialRounds = 4;
    constexpr std::size_t kMostTrialPixels = 200 * 200;
    auto trial = std::span(levels_);
    while (trial.size() > 1 && trial[0].before.windows.size.area() > kMostTrialPixels)
      trial = trial.subspan(1);
    std::vector<DenseFit> fits;
    for (const Affine& guess : searchDensely(job_, levels_[0]))
      fits.push_back(fitDensely(job_, trial, guess, kTrialRounds));
    std::ranges::stable_sort(fits, std::greater(), evidenceOf);
    fits.resize(std::min(fits.size(), kFinalists));
    for (const DenseFit& fit : fits) inliers_ = tryFrom(fit.toAfter) ? 0 : inliers_;
  }

  /// Goes on from the overview to finer pixels for as long as they improve the fit.
  DenseFit sharpened(DenseFit fit) {
    for (std::int64_t step = step_; step > 1;) {
      progress_.report(0.8);
      step = (step + 3) / 4;
      DenseFit finer = fitInWindows(fit.toAfter, step);
      if (finer.significance < kAlike || finer.error >= fit.error) break;
      fit = std::move(finer);
    }
    return fit;
  }

  Job& job_;
  const Scene& before_;
  const Scene& after_;
  const Progress& progress_;
  std::int64_t step_ = 1;  ///< Of the overviews.
  std::vector<Level> levels_;
  DenseFit inPlace_;
  std::vector<DenseFit> fits_;  ///< From features and the search, the best first.
  std::int64_t inliers_ = 0;
};

Alignment align(Job& job, const Scene& before, const Scene& after, std::string_view mode,
                const Progress& progress) {
  const Size& size = before.grid().size;
  const bool sameSize = size == after.grid().size;
  const auto refusal = [&](std::string_view cause) {
    return Error(fmt::format("'{}' cannot be aligned with '{}': {}{}", after.info().name, before.info().name,
                             cause, sameSize ? " If they line up already, turn alignment off." : ""));
  };
  const bool mayStay = sameSize && mode != "required";
  if (mode == "off" && !sameSize) throw refusal("their sizes differ, and alignment is off.");
  if (mode == "off" || (mayStay && std::min(size[0], size[1]) < kSmallestChecked)) return {};

  using enum Finding::Kind;
  const auto [kind, fit, inliers] = Aligner(job, before, after, progress).find();
  const auto unchecked = [](std::string_view doubt) {
    return Alignment{.warnings = {fmt::format("The images {}. They were compared as they are.", doubt)}};
  };
  if (kind == Unknown || kind == Unrelated) {
    if (mayStay && (kind == Unknown || std::min(size[0], size[1]) < kSmallestRefused))
      return unchecked("share too little detail to check that they show the same ground");
    throw refusal("they have no features in common. Check that they show the same ground.");
  }
  const bool apart = fit.distance({}) > kTolerance + kErrorsExplained * fit.error;
  if (fit.error > kWorstError || (kind == Alike && apart)) {
    if (kind == Alike && mayStay) {
      return unchecked(
          apart ? fmt::format("may be up to {:.0f} pixels apart, but share too little detail to be sure",
                              std::ceil(fit.distance({})))
                : "share too little detail to check that they line up");
    }
    throw refusal("they seem to show the same ground, but share too little detail for a fit within a pixel.");
  }

  Alignment alignment{.state = apart ? Alignment::State::Moved : Alignment::State::Confirmed,
                      .toAfter = apart ? fit.toAfter : Affine{},
                      .residual = fit.residual,
                      .error = fit.error,
                      .patches = fit.patches,
                      .inliers = inliers};
  if (apart && fit.error > kTolerance / 2)
    alignment.warnings.push_back(
        fmt::format("The images share little detail. They were aligned, but may still be {:.1f} pixels apart "
                    "in a corner.",
                    2 * fit.error));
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
