#include "core/change/align/fit.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "core/change/align/patches.h"

namespace isofront::change {
namespace {

constexpr int kMostRounds = 8;
/// In the patches' pixels: the steps at which a fit has settled, and at which the identity is left alone.
constexpr double kSettledStep = 0.06;
constexpr double kIdleStep = 0.2;
/// Less certainty than this is not worth improving on.
constexpr double kHopelessCertainty = 1;
/// The sum of the squared standard scores of the two shears that chance exceeds once in ten thousand times.
constexpr double kShearEvidence = 18.4;

/// A small move of the plane: the real and imaginary parts of a shift, a turn and a shear.
constexpr int kSimilarityTerms = 4;
constexpr int kAffineTerms = 6;
using Terms = std::array<double, kAffineTerms>;
using TermMatrix = std::array<Terms, kAffineTerms>;

double dot(PlanePoint a, PlanePoint b) {
  return a.real() * b.real() + a.imag() * b.imag();
}

/// A correlation near one of its shifts, as a quadric.
struct Quadric {
  PlanePoint slope;
  /// The negated second derivative along a unit vector u is bend + (skew · u²).
  double bend;
  PlanePoint skew;

  Quadric(const Patch& patch, int x, int y) {
    const auto at = [&](int dx, int dy) { return patch.at(x + dx, y + dy); };
    const double xx = 2 * at(0, 0) - at(1, 0) - at(-1, 0);
    const double yy = 2 * at(0, 0) - at(0, 1) - at(0, -1);
    slope = {(at(1, 0) - at(-1, 0)) / 2, (at(0, 1) - at(0, -1)) / 2};
    bend = (xx + yy) / 2;
    skew = {(xx - yy) / 2, (at(1, -1) + at(-1, 1) - at(1, 1) - at(-1, -1)) / 4};
  }
  /// How the slope falls with a move.
  [[nodiscard]] PlanePoint operator()(PlanePoint move) const { return bend * move + skew * std::conj(move); }
};

/// What a patch is worth: the likelihood's weight for a correlation this high.
double weightOf(const Patch& patch) {
  double mean = 0;
  for (int n = 0; n < 9; ++n) mean += patch.at(n % 3 - 1, n / 3 - 1) / 9;
  return std::max(mean + 0.1, 0.0) / (1.1 - mean * mean);
}

/// The inverse of the first `terms` rows and columns, if they are positive definite.
std::optional<TermMatrix> inverted(TermMatrix matrix, int terms) {
  TermMatrix inverse{};
  for (int n = 0; n < terms; ++n) inverse[n][n] = 1;
  for (int pivot = 0; pivot < terms; ++pivot) {
    if (matrix[pivot][pivot] < 1e-9) return {};
    for (int row = 0; row < terms; ++row) {
      const double factor = (matrix[row][pivot] - (row == pivot ? 1 : 0)) / matrix[pivot][pivot];
      for (int column = 0; column < terms; ++column) inverse[row][column] -= factor * inverse[pivot][column];
      const Terms pivotRow = matrix[pivot];
      for (int column = 0; column < terms; ++column) matrix[row][column] -= factor * pivotRow[column];
    }
  }
  return inverse;
}

/// One step of Newton's method towards the peak of the summed correlation, in the patches' pixels.
class NewtonStep {
 public:
  NewtonStep(const std::vector<Patch>& patches, const Region& overlap, int terms)
      : corners_(cornersOf(overlap)) {
    TermMatrix curvature{};
    std::vector<Terms> slopes;
    for (const Patch& patch : patches) {
      const Quadric quadric(patch, 0, 0);
      const double weight = weightOf(patch);
      const auto moves = basis(patch.centre);
      Terms& slope = slopes.emplace_back();
      for (int row = 0; row < terms; ++row) {
        slope[row] = weight * dot(moves[row], quadric.slope);
        for (int column = 0; column < terms; ++column)
          curvature[row][column] += weight * dot(moves[row], quadric(moves[column]));
      }
    }
    const auto inverse = inverted(curvature, terms);
    if (!inverse || std::ssize(patches) <= terms) return;
    for (const Terms& slope : slopes) {
      Terms& pull = pulls_.emplace_back();
      for (int row = 0; row < terms; ++row) {
        for (int column = 0; column < terms; ++column) pull[row] += (*inverse)[row][column] * slope[column];
        step_[row] += pull[row];
      }
    }
  }

  /// Whether the summed correlation curves like a peak.
  [[nodiscard]] bool found() const { return !pulls_.empty(); }
  [[nodiscard]] double length() const {
    double longest = 0;
    for (const PlanePoint corner : corners_) longest = std::max(longest, std::abs(moveAt(corner, step_)));
    return longest;
  }
  /// The step times `scale`, as a map.
  [[nodiscard]] Affine scaled(double scale) const {
    const PlanePoint turn = scale / radius() * PlanePoint(step_[2], step_[3]);
    const PlanePoint shear = scale / radius() * PlanePoint(step_[4], step_[5]);
    return {scale * moveAt(0, step_), 1.0 + turn, shear};
  }
  /// In the worst corner, from how the patches' pulls scatter.
  [[nodiscard]] double standardError() const {
    double worst = 0;
    for (const PlanePoint corner : corners_) {
      double variance = 0;
      for (const Terms& pull : pulls_) variance += std::norm(moveAt(corner, pull));
      worst = std::max(worst, variance);
    }
    return std::sqrt(worst);
  }
  [[nodiscard]] double shearEvidence() const {
    double evidence = 0;
    for (int term = kSimilarityTerms; term < kAffineTerms; ++term) {
      double variance = 1e-12;
      for (const Terms& pull : pulls_) variance += pull[term] * pull[term];
      evidence += step_[term] * step_[term] / variance;
    }
    return evidence;
  }

 private:
  [[nodiscard]] double radius() const { return std::abs(corners_[3] - corners_[0]) / 2 + 1; }
  [[nodiscard]] std::array<PlanePoint, kAffineTerms> basis(PlanePoint point) const {
    const PlanePoint p = (point - (corners_[0] + corners_[3]) / 2.0) / radius();
    const PlanePoint i(0, 1);
    return {1, i, p, i * p, std::conj(p), i * std::conj(p)};
  }
  [[nodiscard]] PlanePoint moveAt(PlanePoint point, const Terms& terms) const {
    const auto moves = basis(point);
    return std::inner_product(moves.begin(), moves.end(), terms.begin(), PlanePoint());
  }

  std::array<PlanePoint, 4> corners_;
  std::vector<Terms> pulls_;  ///< Each patch's part of the step.
  Terms step_{};
};

/// The shift, short of the rim, at which a correlation is highest.
IntPair peakOf(const Patch& patch) {
  IntPair peak;
  for (int y = 1 - Patch::kReach; y < Patch::kReach; ++y) {
    for (int x = 1 - Patch::kReach; x < Patch::kReach; ++x) {
      if (patch.at(x, y) > patch.at(peak.x, peak.y)) peak = {x, y};
    }
  }
  return peak;
}

Patch meanOf(const std::vector<Patch>& patches) {
  Patch mean;
  for (const Patch& patch : patches) {
    for (std::size_t n = 0; n < mean.correlations.size(); ++n)
      mean.correlations[n] += patch.correlations[n] / static_cast<float>(patches.size());
  }
  return mean;
}

double certaintyOf(const std::vector<Patch>& patches) {
  double least = INFINITY;
  for (const auto& [x, y] : {IntPair{4, 0}, {4, 2}, {3, 3}, {2, 4}, {0, 4}, {-2, 4}, {-3, 3}, {-4, 2}}) {
    std::vector<double> heights;
    heights.reserve(patches.size());
    for (const Patch& patch : patches)
      heights.push_back(patch.at(0, 0) - (patch.at(x, y) + patch.at(-x, -y)) / 2);
    least = std::min(least, standardScore(heights));
  }
  return least;
}

/// The median distance to their own peaks of the third of the patches whose peaks are sharpest.
double residualOf(const std::vector<Patch>& patches) {
  std::vector<std::array<double, 2>> peaks;
  for (const Patch& patch : patches) {
    const auto [x, y] = peakOf(patch);
    const Quadric quadric(patch, x, y);
    const double sharpness = quadric.bend - std::abs(quadric.skew);
    if (sharpness <= 0) continue;
    const PlanePoint peak = PlanePoint(x, y) + Affine{0, quadric.bend, quadric.skew}.inverse()(quadric.slope);
    peaks.push_back({sharpness * weightOf(patch), std::abs(peak)});
  }
  if (peaks.empty()) return Patch::kReach;
  std::ranges::sort(peaks, std::greater());
  peaks.resize((peaks.size() + 2) / 3);
  std::ranges::sort(peaks, {}, [](const auto& peak) { return peak[1]; });
  return peaks[peaks.size() / 2][1];
}

}  // namespace

PatchFit fitPatches(Job& job, const Scene& before, const Scene& after, const Affine& start,
                    std::int64_t step) {
  const PatchLattice lattice(job, before, after, start, step);
  const auto pixel = static_cast<double>(step);
  PatchFit fit{start, lattice.overlap()};
  std::vector<Patch> patches = lattice.compare(start);
  if (const auto [x, y] = peakOf(meanOf(patches)); x != 0 || y != 0) {
    fit.toAfter = start.after({pixel * PlanePoint(x, y)});
    patches = lattice.compare(fit.toAfter);
  }

  fit.certainty = certaintyOf(patches);
  int terms = start.shear == 0.0 ? kSimilarityTerms : kAffineTerms;
  const Affine compared = fit.toAfter;
  for (int round = 1; fit.certainty > kHopelessCertainty; ++round) {
    if (NewtonStep(patches, fit.overlap, kAffineTerms).shearEvidence() > kShearEvidence) terms = kAffineTerms;
    const NewtonStep newton(patches, fit.overlap, terms);
    if (!newton.found()) break;
    const double length = newton.length();
    const double error = newton.standardError();
    const bool idle = fit.toAfter == Affine{} && length < kIdleStep;
    // The quadrics hold for about a pixel at the patches, and corners move further than those.
    if (!idle) fit.toAfter = fit.toAfter.after(newton.scaled(pixel * std::min(1.0, 2 / length)));
    if (idle || length < kSettledStep + std::min(error, 0.3) / 2 || round == kMostRounds) {
      fit.error = pixel * std::max(error, length);
      break;
    }
    patches = lattice.compare(fit.toAfter, 1);
  }
  if (fit.toAfter != compared) {
    patches = lattice.compare(fit.toAfter);
    fit.certainty = certaintyOf(patches);
  }
  fit.patches = std::ssize(patches);
  fit.correlation = meanOf(patches).at(0, 0);
  fit.residual = pixel * residualOf(patches);
  return fit;
}

}  // namespace isofront::change
