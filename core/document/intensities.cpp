#include "core/document/intensities.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "core/base/quantile.h"

namespace isofront {

Intensities::Intensities(const Image& image) {
  constexpr std::size_t kSamples = 1 << 17;
  image.visit([&](auto values) {
    // One voxel from each stretch, at a random place, so that no stride falls in step with the rows.
    const std::size_t stride = (values.size() + kSamples - 1) / kSamples;
    std::minstd_rand random;
    for (std::size_t first = 0; first + stride <= values.size(); first += stride) {
      const auto value = static_cast<float>(values[first + random() % stride]);
      if (std::isfinite(value)) sorted_.push_back(value);
    }
  });
  std::ranges::sort(sorted_);
  whole_ = std::ranges::all_of(sorted_, [](float value) { return value == std::floor(value); });
}

IntensityRange Intensities::between(double lowQuantile, double highQuantile) const {
  if (sorted_.empty()) return {};
  const auto at = [&](double share) { return sorted_[std::lround(share * (sorted_.size() - 1))]; };
  IntensityRange range{at(lowQuantile), at(highQuantile)};
  if (range.width() == 0) range = {sorted_.front(), sorted_.back()};
  if (range.width() == 0) range.high += std::max(1.0, std::abs(range.low) / 100);
  return range;
}

std::vector<double> Intensities::histogram(const IntensityRange& range, int bins) const {
  double width = range.width() / bins;
  if (whole_) width = std::ceil(width);
  std::vector<double> counts(std::lround(range.width() / width));
  auto from = std::ranges::lower_bound(sorted_, range.low);
  for (std::size_t bin = 0; bin < counts.size(); ++bin) {
    const auto to = std::lower_bound(from, sorted_.end(), range.low + (bin + 1) * width);
    counts[bin] = static_cast<double>(to - from);
    from = to;
  }
  return counts;
}

IntensityRange rangeAround(const Image& image, const Index& centre) {
  constexpr std::int64_t kReach = 3;
  constexpr double kDeviationsPerMad = 1.4826;  // For normal noise.
  const Region box{{centre[0] - kReach, centre[1] - kReach, centre[2] - 1},
                   {centre[0] + kReach + 1, centre[1] + kReach + 1, centre[2] + 2}};
  std::vector<double> values;
  forEachVoxel(box.intersection(image.geometry().region()), [&](const Index& index) {
    if (const double value = image.at(index); std::isfinite(value)) values.push_back(value);
  });
  if (values.empty()) return {};
  const double median = quantile(values, 0.5);
  for (double& value : values) value = std::abs(value - median);
  double reach = std::max(3 * kDeviationsPerMad * quantile(values, 0.5), std::abs(median) / 10);
  if (reach > 5) reach = std::round(reach);  // Whole thresholds for whole values.
  return reach > 0 ? IntensityRange{median - reach, median + reach} : IntensityRange{-0.5, 0.5};
}

}  // namespace isofront
