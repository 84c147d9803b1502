#include "core/change/statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace isofront::change {
namespace {

/// The odds that a peak is unchanged ground fall by e for each such step away from where it is expected,
constexpr double kGainStep = 0.2;
/// but by no more steps than this: a gain may be anything.
constexpr double kMostGainSteps = 3;
/// Another class has a peak of this share of the height, and this many times as high as the valley between.
constexpr double kClassHeight = 0.3;
constexpr double kValleyDepth = 3;
/// Denoising leaves flat patches, and one of fewer pixels makes a peak by chance.
constexpr double kLeastClassPixels = 200;
/// A weak class stands on the tail of unchanged ground, so its valley is shallower.
constexpr double kNearValleyDepth = 2;

/// Multiples of the speckle's deviation before denoising, of which denoising leaves about a third.
constexpr double kCandidateSpeckles = 1;
constexpr double kProofSpeckles = 2.5;
/// Multiples of the spread of unchanged ground, whose tails are far heavier than a normal distribution's.
constexpr double kCandidateSpreads = 3;
constexpr double kProofSpreads = 7;
/// Shares of the midpoint between the classes. Denoising flattens thin changes, so a candidate needs a little
/// less.
constexpr double kCandidateMidpoints = 0.9;
constexpr double kProofMidpoints = 1.45;
/// A class that lies nearer than this share of the mean change would fall short of the proof.
constexpr double kHiddenShare = 0.8;

std::vector<double> smoothedCounts(const Histogram& histogram, double sigma) {
  // Three boxes make a Gaussian.
  const int reach = std::max(1, static_cast<int>(sigma / Histogram::kWidth));
  std::vector<double> counts = histogram.counts;
  std::vector<double> below(Histogram::kBins + 1);
  for (int pass = 0; pass < 3; ++pass) {
    for (int bin = 0; bin < Histogram::kBins; ++bin) below[bin + 1] = below[bin] + counts[bin];
    for (int bin = 0; bin < Histogram::kBins; ++bin)
      counts[bin] = below[std::min(bin + reach + 1, Histogram::kBins)] - below[std::max(bin - reach, 0)];
  }
  return counts;
}

/// The bottom of the valley that parts a peak from another class on one side, or the last bin.
int valleyBeside(const std::vector<double>& density, int peak, int direction) {
  int lowest = peak;
  int bin = peak;
  for (; bin > 0 && bin < Histogram::kBins - 1; bin += direction) {
    if (density[bin] < density[lowest]) lowest = bin;
    if (density[bin] > kValleyDepth * density[lowest] && density[bin] > kClassHeight * density[peak])
      return lowest;
  }
  return bin;
}

/// How far from `centre` the nearest other class lies: a peak beyond `least`, with a valley before it.
/// Infinite if there is none.
double nearestClass(const Histogram& ratios, double centre, double least) {
  const double sigma = least / 8;
  const std::vector<double> density = smoothedCounts(ratios, sigma);
  const auto reach = static_cast<int>(std::ceil(2 * sigma / Histogram::kWidth));
  double nearest = INFINITY;
  for (const int side : {-1, 1}) {
    double valley = INFINITY;
    for (int step = reach; step + reach < Histogram::kBins; ++step) {
      const int bin = side > 0 ? step : Histogram::kBins - 1 - step;
      const double distance = side * (Histogram::valueOf(bin) - centre);
      if (distance > 0) valley = std::min(valley, density[bin]);
      if (distance < least || density[bin] < density[bin - 1] || density[bin] <= density[bin + 1]) continue;
      const double pixels = std::reduce(&ratios.counts[bin - reach], &ratios.counts[bin + reach] + 1);
      if (pixels >= kLeastClassPixels && density[bin] > kNearValleyDepth * valley)
        nearest = std::min(nearest, distance);
    }
  }
  return nearest;
}

}  // namespace

void Histogram::add(double value) {
  ++counts[static_cast<int>(std::clamp(value / kWidth + 0.5 * kBins, 0.0, kBins - 1.0))];
}

Histogram Histogram::folded(double centre) const {
  Histogram result;
  for (int bin = 0; bin < kBins; ++bin) {
    const int distance = static_cast<int>(std::abs(valueOf(bin) - centre) / kWidth);
    result.counts[std::min(kBins / 2 + distance, kBins - 1)] += counts[bin];
  }
  return result;
}

Split splitInTwo(const Histogram& histogram, double least) {
  double count = 0;
  double sum = 0;
  for (int bin = 0; bin < Histogram::kBins; ++bin) {
    count += histogram.counts[bin];
    sum += histogram.counts[bin] * Histogram::valueOf(bin);
  }
  const double mean = sum / std::max(count, 1.0);
  Split best{Histogram::valueOf(Histogram::kBins), mean, mean};
  double bestScore = 0;
  double lowCount = 0;
  double lowSum = 0;
  for (int bin = 0; bin < Histogram::kBins; ++bin) {
    lowCount += histogram.counts[bin];
    lowSum += histogram.counts[bin] * Histogram::valueOf(bin);
    const double threshold = Histogram::valueOf(bin) + Histogram::kWidth / 2;
    if (threshold < least || lowCount == 0 || lowCount == count) continue;
    const Split split{threshold, lowSum / lowCount, (sum - lowSum) / (count - lowCount)};
    const double score = lowCount * (count - lowCount) * std::pow(split.highMean - split.lowMean, 2);
    if (score <= bestScore) continue;
    bestScore = score;
    best = split;
  }
  return best;
}

Unchanged findUnchanged(const Histogram& ratios, double speckle, double expected) {
  const std::vector<double> density = smoothedCounts(ratios, speckle / 4);
  int peak = -1;
  double bestOdds = 0;
  for (int bin = 1; bin < Histogram::kBins - 1; ++bin) {
    if (density[bin] <= density[bin - 1] || density[bin] < density[bin + 1]) continue;
    const double steps = std::abs(Histogram::valueOf(bin) - expected) / kGainStep;
    const double odds = density[bin] * std::exp(-std::min(steps, kMostGainSteps));
    if (odds <= bestOdds) continue;
    bestOdds = odds;
    peak = bin;
  }
  if (peak < 0) return {expected, 0};

  // The peak's mean and deviation, with outliers clipped.
  const int first = valleyBeside(density, peak, -1);
  const int last = valleyBeside(density, peak, 1);
  Unchanged unchanged{Histogram::valueOf(peak), 0};
  for (int round = 0; round < 10; ++round) {
    const double reach = std::max(speckle, 2.5 * unchanged.spread);
    double count = 0;
    double sum = 0;
    double squares = 0;
    for (int bin = first; bin <= last; ++bin) {
      const double offset = Histogram::valueOf(bin) - unchanged.centre;
      if (std::abs(offset) > reach) continue;
      count += ratios.counts[bin];
      sum += ratios.counts[bin] * offset;
      squares += ratios.counts[bin] * offset * offset;
    }
    if (count == 0) break;
    unchanged.centre += sum / count;
    unchanged.spread =
        std::min(speckle, std::sqrt(std::max(0.0, squares / count - std::pow(sum / count, 2))));
  }
  return unchanged;
}

Thresholds chooseThresholds(const Histogram& ratios, const Unchanged& unchanged, double speckle) {
  const double least = std::max(kCandidateSpeckles * speckle, kCandidateSpreads * unchanged.spread);
  const Split split = splitInTwo(ratios.folded(unchanged.centre), least);
  // A strong change would raise the midpoint above a weaker one.
  const double nearest = nearestClass(ratios, unchanged.centre, least);
  const double changed = nearest < kHiddenShare * split.highMean ? nearest : split.highMean;
  // Where all the ground changed, the lower class is change too.
  const double midpoint = (std::min(split.lowMean, least) + changed) / 2;
  return {unchanged.centre, std::max(least, kCandidateMidpoints * midpoint),
          std::max({kProofSpeckles * speckle, kProofSpreads * unchanged.spread, kProofMidpoints * midpoint})};
}

}  // namespace isofront::change
