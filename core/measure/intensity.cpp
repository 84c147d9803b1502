#include "core/measure/intensity.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "core/base/quantile.h"

namespace isofront {
namespace {

template <class T>
std::optional<IntensityStatistics> statisticsOf(std::span<const T> image, const SparseMask& voxels) {
  std::vector<T> values;
  values.reserve(voxels.insideCount());
  voxels.forEachRun(voxels.bounds(), [&](const Index& first, std::int64_t length) {
    const auto run = image.subspan(voxels.geometry().offset(first), length);
    values.append_range(run);
  });
  if constexpr (std::is_floating_point_v<T>)
    std::erase_if(values, [](T value) { return !std::isfinite(value); });
  if (values.empty()) return std::nullopt;

  const double median = interpolatedQuantile(values, 0.5);
  IntensityStatistics result{
      .voxels = std::ssize(values), .minimum = median, .median = median, .maximum = median};
  // Sums about the median, which lies within one deviation of the mean, do not cancel.
  double sum = 0;
  double squares = 0;
  for (const double value : values) {
    sum += value - result.median;
    squares += (value - result.median) * (value - result.median);
    result.minimum = std::min(result.minimum, value);
    result.maximum = std::max(result.maximum, value);
  }
  const auto count = static_cast<double>(result.voxels);
  result.mean = result.median + sum / count;
  if (result.voxels > 1) result.deviation = std::sqrt((squares - sum * sum / count) / (count - 1));
  return result;
}

}  // namespace

std::optional<IntensityStatistics> intensityStatistics(const Image& image, const SparseMask& voxels) {
  if (image.geometry().size != voxels.geometry().size)
    throw std::logic_error("The voxels are not the image's.");
  return image.visit([&](auto values) { return statisticsOf(values, voxels); });
}

}  // namespace isofront
