#include "core/change/align/fit.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

namespace isofront::change {
namespace {

/// In the pixels of the finest level that counts: the step at which a fit has settled, and the longest.
constexpr double kSettledStep = 0.03;
constexpr double kLongestStep = 2;
/// A level with a lower score is out of reach, or speckle, and would only add noise.
constexpr double kUsefulScore = 2.5;
/// Differences of neighbours understate how sharply the correlation peaks.
constexpr double kStepShare = 0.85;
constexpr double kMostCorrelation = 0.97;
/// The weights favour cells that agree by chance, so fits scatter this much more than the cells suggest.
constexpr double kErrorShortfall = 1.5;
/// A shear must move a corner by so many pixels, and by so many standard errors: relief and shifting shores
/// mimic a slight one.
constexpr double kLeastShear = 0.4;
constexpr double kShearErrors = 8;
/// The cells along a patch, for the residual.
constexpr std::int32_t kPatchCells = 4;

/// A small move of the plane: the real and imaginary parts of a shift, a turn and a shear.
constexpr int kSimilarityTerms = 4;
constexpr int kAffineTerms = 6;
using Terms = std::array<double, kAffineTerms>;
using TermMatrix = std::array<Terms, kAffineTerms>;

double dot(PlanePoint a, PlanePoint b) {
  return a.real() * b.real() + a.imag() * b.imag();
}

/// The correlation of a part of the image as a quadric of its move.
struct Quadric {
  PlanePoint centre;
  PlanePoint slope;
  /// The negated second derivative along a unit vector u is bend + (skew · u²).
  double bend;
  PlanePoint skew;

  Quadric(const Likeness& level, std::size_t cell, const Cell& sums, double weight)
      : centre(level.centreOf(cell)) {
    const auto step = static_cast<double>(level.before->windows.step);
    slope = weight / step * PlanePoint(sums.slopeX, sums.slopeY);
    weight /= step * step * kStepShare;
    bend = weight * (sums.xx + sums.yy) / 2;
    skew = weight * PlanePoint((sums.xx - sums.yy) / 2, sums.xy);
  }
  /// How the slope falls with a move.
  [[nodiscard]] PlanePoint operator()(PlanePoint move) const { return bend * move + skew * std::conj(move); }
};

/// The likelihood's weight for a correlation this high.
double weightOf(const Cell& sums) {
  const double correlation = std::clamp(sums.correlation(), 0.0, kMostCorrelation);
  return correlation / (1 - correlation * correlation);
}

/// Weighs each cell by the correlation round it.
void addQuadrics(const Likeness& level, std::vector<Quadric>& quadrics) {
  const auto [width, height] = level.across;
  for (std::size_t n = 0; n < level.cells.size(); ++n) {
    if (level.cells[n].firstSquares == 0) continue;
    const auto x = static_cast<int>(n % width);
    const auto y = static_cast<int>(n / width % height);
    Cell around;
    for (int j = std::max(y - 1, 0); j < std::min(y + 2, height); ++j) {
      for (int i = std::max(x - 1, 0); i < std::min(x + 2, width); ++i)
        around.add(level.cells[n + std::ptrdiff_t{j - y} * width + i - x]);
    }
    if (const double weight = weightOf(around); weight > 0)
      quadrics.emplace_back(level, n, level.cells[n], weight);
  }
}

/// The outermost cells with data in both images, in each of eight directions.
std::vector<PlanePoint> cornersOf(const Likeness& level) {
  constexpr std::array<PlanePoint, 8> kDirections{
      {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
  std::vector<PlanePoint> corners;
  for (std::size_t n = 0; n < level.cells.size(); ++n) {
    if (level.cells[n].firstSquares == 0 && level.cells[n].secondSquares == 0) continue;
    const PlanePoint centre = level.centreOf(n);
    corners.resize(kDirections.size(), centre);
    for (std::size_t k = 0; k < corners.size(); ++k)
      corners[k] = dot(centre - corners[k], kDirections[k]) > 0 ? centre : corners[k];
  }
  return corners;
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

/// One step of Newton's method towards the peak of the summed correlation.
class NewtonStep {
 public:
  NewtonStep(const std::vector<Quadric>& quadrics, std::span<const PlanePoint> corners, int terms)
      : corners_(corners),
        middle_(std::reduce(corners.begin(), corners.end()) / static_cast<double>(corners.size())) {
    for (const PlanePoint corner : corners) radius_ = std::max(radius_, std::abs(corner - middle_));
    TermMatrix curvature{};
    TermMatrix scatter{};
    Terms total{};
    for (const Quadric& quadric : quadrics) {
      const auto moves = basis(quadric.centre);
      Terms slope{};
      for (int row = 0; row < terms; ++row) {
        total[row] += slope[row] = dot(moves[row], quadric.slope);
        const PlanePoint fall = quadric(moves[row]);
        for (int column = 0; column <= row; ++column) {
          curvature[column][row] = curvature[row][column] += dot(moves[column], fall);
          scatter[column][row] = scatter[row][column] += slope[row] * slope[column];
        }
      }
    }
    const auto inverse = inverted(curvature, terms);
    found_ = inverse && std::ssize(quadrics) > 2 * std::int64_t{terms};
    if (!inverse) return;
    step_ = times(*inverse, total);
    for (int row = 0; row < terms; ++row) covariance_[row] = times(*inverse, times(scatter, (*inverse)[row]));
  }

  /// Whether the summed correlation curves like a peak.
  [[nodiscard]] bool found() const { return found_; }
  [[nodiscard]] double length() const {
    double longest = 0;
    for (const PlanePoint corner : corners_) longest = std::max(longest, std::abs(moveAt(corner, step_)));
    return longest;
  }
  /// The step times `scale`, as a map.
  [[nodiscard]] Affine scaled(double scale) const {
    const PlanePoint turn = scale / radius_ * PlanePoint(step_[2], step_[3]);
    const PlanePoint shear = scale / radius_ * PlanePoint(step_[4], step_[5]);
    return {scale * moveAt(0, step_), 1.0 + turn, shear};
  }
  /// In the worst corner, from how the cells' slopes scatter.
  [[nodiscard]] double standardError() const {
    double worst = 0;
    for (const PlanePoint corner : corners_) {
      const auto moves = basis(corner);
      double variance = 0;
      for (int row = 0; row < kAffineTerms; ++row)
        variance += dot(moves[row], moveAt(corner, covariance_[row]));
      worst = std::max(worst, variance);
    }
    return std::sqrt(worst);
  }
  [[nodiscard]] bool demandsShear() const {
    return found_ && std::hypot(step_[4], step_[5]) > std::max(kLeastShear, kShearErrors * standardError());
  }

 private:
  static Terms times(const TermMatrix& matrix, const Terms& terms) {
    Terms result{};
    for (int row = 0; row < kAffineTerms; ++row)
      result[row] = std::inner_product(terms.begin(), terms.end(), matrix[row].begin(), 0.0);
    return result;
  }
  [[nodiscard]] std::array<PlanePoint, kAffineTerms> basis(PlanePoint point) const {
    const PlanePoint p = (point - middle_) / radius_;
    return {1, {0, 1}, p, {-p.imag(), p.real()}, std::conj(p), {p.imag(), p.real()}};
  }
  [[nodiscard]] PlanePoint moveAt(PlanePoint point, const Terms& terms) const {
    const auto moves = basis(point);
    return std::inner_product(moves.begin(), moves.end(), terms.begin(), PlanePoint());
  }

  std::span<const PlanePoint> corners_;
  PlanePoint middle_;
  double radius_ = 1;
  bool found_ = false;
  Terms step_{};
  TermMatrix covariance_{};
};

void measureResidual(const Likeness& level, DenseFit& fit) {
  const auto [width, height] = level.across;
  const std::size_t columns = (width + kPatchCells - 1) / kPatchCells;
  const std::size_t rows = (height + kPatchCells - 1) / kPatchCells;
  std::vector<Cell> patches(level.cells.size() / level.across.area() * rows * columns);
  for (std::size_t n = 0; n < level.cells.size(); ++n) {
    const std::size_t row = n / level.across.area() * rows + n / width % height / kPatchCells;
    patches[row * columns + n % width / kPatchCells].add(level.cells[n]);
  }
  fit.patches = std::ranges::count_if(patches, [](const Cell& patch) { return patch.firstSquares > 0; });
  std::vector<std::array<double, 2>> peaks;
  for (const Cell& patch : patches) {
    const Quadric quadric(level, 0, patch, weightOf(patch));
    if (const double sharpness = quadric.bend - std::abs(quadric.skew); sharpness > 0)
      peaks.push_back({sharpness, std::abs(Affine{0, quadric.bend, quadric.skew}.inverse()(quadric.slope))});
  }
  if (peaks.empty()) return;
  std::ranges::sort(peaks, std::greater());
  peaks.resize((peaks.size() + 2) / 3);
  std::ranges::sort(peaks, {}, [](const auto& peak) { return peak[1]; });
  fit.residual = peaks[peaks.size() / 2][1];
}

}  // namespace

double DenseFit::distance(const Affine& other) const {
  double greatest = 0;
  for (const PlanePoint corner : corners)
    greatest = std::max(greatest, std::abs(toAfter(corner) - other(corner)));
  return greatest;
}

DenseFit fitDensely(Job& job, std::span<const Level> levels, const Affine& start, int mostRounds) {
  DenseFit fit{start};
  int terms = start.shear == 0.0 ? kSimilarityTerms : kAffineTerms;
  for (int round = 1;; ++round) {
    const std::vector<Likeness> likeness = compare(job, levels, fit.toAfter);
    fit.significance = significanceOf(likeness);
    fit.correlation = std::ranges::max_element(likeness, {}, &Likeness::score)->total.correlation();
    fit.corners = cornersOf(likeness.front());
    const auto finest =
        std::ranges::find_if(likeness, [](const Likeness& level) { return level.score() >= kUsefulScore; });
    if (finest == likeness.end() || fit.corners.empty()) return fit;
    std::vector<Quadric> quadrics;
    for (const Likeness& level : std::span(finest, likeness.end())) addQuadrics(level, quadrics);

    if (NewtonStep(quadrics, fit.corners, kAffineTerms).demandsShear()) terms = kAffineTerms;
    const NewtonStep newton(quadrics, fit.corners, terms);
    if (!newton.found()) return fit;
    const auto pixel = static_cast<double>(finest->before->windows.step);
    const double length = newton.length();
    const double error = newton.standardError();
    fit.toAfter = fit.toAfter.after(newton.scaled(std::min(1.0, kLongestStep * pixel / length)));
    if (length < kSettledStep * pixel + std::min(error, pixel) / 4 || round == mostRounds) {
      fit.error = std::max(kErrorShortfall * error, length);
      measureResidual(*finest, fit);
      return fit;
    }
  }
}

}  // namespace isofront::change
