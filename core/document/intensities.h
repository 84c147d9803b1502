#pragma once

#include <vector>

#include "core/image/image.h"

namespace isofront {

struct IntensityRange {
  double low = 0;
  double high = 1;

  [[nodiscard]] double width() const { return high - low; }
  [[nodiscard]] double middle() const { return (low + high) / 2; }
  bool operator==(const IntensityRange&) const = default;
};

/// The distribution of an image's finite values, from a fixed random sample: it takes a few milliseconds
/// whatever the size, and needs no device. It serves display and sliders, not measurement.
class Intensities {
 public:
  Intensities() = default;
  explicit Intensities(const Image& image);

  /// All but the rarest extremes, for sliders and the histogram. Never of zero width.
  [[nodiscard]] IntensityRange usualRange() const { return between(0.0001, 0.9999); }
  /// A display window that shows most values. Never of zero width.
  [[nodiscard]] IntensityRange stretch() const { return between(0.005, 0.995); }
  /// Whether the values are all whole numbers.
  [[nodiscard]] bool whole() const { return whole_; }
  /// Counts in at most `bins` equal bins. For whole numbers each bin holds equally many of them.
  [[nodiscard]] std::vector<double> histogram(const IntensityRange& range, int bins) const;

 private:
  [[nodiscard]] IntensityRange between(double lowQuantile, double highQuantile) const;

  std::vector<float> sorted_;
  bool whole_ = true;
};

/// Thresholds that hold the tissue round a voxel: its neighbours' median, give or take their spread.
IntensityRange rangeAround(const Image& image, const Index& centre);

}  // namespace isofront
