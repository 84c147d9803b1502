#pragma once

#include <numbers>
#include <vector>

namespace isofront::change {

/// Ratios are natural logarithms of amplitude.
inline constexpr double kDecibelsPerRatio = 20 / std::numbers::ln10;

/// Counts in equal bins round 0.
struct Histogram {
  static constexpr int kBins = 4096;
  static constexpr double kWidth = 1.0 / 256;

  std::vector<double> counts = std::vector<double>(kBins);

  static double valueOf(int bin) { return (bin + 0.5 - 0.5 * kBins) * kWidth; }
  void add(double value);
  /// That of the distances from `centre`.
  [[nodiscard]] Histogram folded(double centre) const;
};

/// Otsu's two classes.
struct Split {
  double threshold = 0;
  double lowMean = 0;
  double highMean = 0;
};

/// The best split at or above `least`. If no value lies above that, both means are the mean of all.
Split splitInTwo(const Histogram& histogram, double least);

/// The ratios of unchanged ground.
struct Unchanged {
  double centre = 0;
  double spread = 0;  ///< A standard deviation, at most the speckle's.
};

/// Unchanged ground is a peak of the histogram: a high one near `expected`, even where another is higher.
/// `speckle` is the standard deviation that speckle gives the ratio before denoising.
Unchanged findUnchanged(const Histogram& ratios, double speckle, double expected = 0);

/// Distances from `centre`. kernels/change/classes.cl says how they are used.
struct Thresholds {
  double centre = 0;
  double candidate = 0;
  double proof = 0;
};

/// Halfway between the unchanged and the changed class, but never within reach of speckle or of the spread of
/// unchanged ground.
Thresholds chooseThresholds(const Histogram& ratios, const Unchanged& unchanged, double speckle);

}  // namespace isofront::change
