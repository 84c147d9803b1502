#include <algorithm>
#include <cmath>

#include "tests/change_pairs/pairs.h"

namespace isofront::test {
namespace {

float otsuThreshold(const std::vector<float>& values) {
  constexpr int kBins = 256;
  const float width = *std::ranges::max_element(values) / (kBins - 1);
  std::array<double, kBins> counts{};
  double sum = 0;
  for (const float value : values) {
    const auto bin = static_cast<int>(value / width);
    ++counts[bin];
    sum += bin;
  }
  const auto all = static_cast<double>(values.size());
  double low = 0;
  double lowSum = 0;
  std::pair<double, int> best;
  for (int bin = 0; bin < kBins; ++bin) {
    low += counts[bin];
    lowSum += counts[bin] * bin;
    if (low > 0 && low < all)
      best = std::max(best, {std::pow(lowSum - low * sum / all, 2) / (low * (all - low)), bin});
  }
  return static_cast<float>(best.second + 1) * width;
}

std::array<float, 2> centresOf(const std::vector<float>& x, const std::vector<float>& u) {
  std::array<double, 4> sums{};
  for (std::size_t n = 0; n < x.size(); ++n) {
    sums[0] += (1 - u[n]) * (1 - u[n]) * x[n];
    sums[1] += (1 - u[n]) * (1 - u[n]);
    sums[2] += u[n] * u[n] * x[n];
    sums[3] += u[n] * u[n];
  }
  return {static_cast<float>(sums[0] / sums[1]), static_cast<float>(sums[2] / sums[3])};
}

}  // namespace

Mask plainFlicm(const Image& before, const Image& after) {
  const auto [width, height, depth] = before.geometry().size;
  const Image first = before.toFloat();
  const Image second = after.toFloat();
  std::vector<float> x(width * height);
  std::ranges::transform(first.voxels<float>(), second.voxels<float>(), x.begin(),
                         [](float a, float b) { return std::abs(std::log((b + 1) / (a + 1))); });
  std::vector<float> u(x.size());
  std::ranges::transform(x, u.begin(),
                         [threshold = otsuThreshold(x)](float value) { return value > threshold; });

  std::vector<float> next(x.size());
  for (float moved = 1; moved >= 0.001F; u.swap(next)) {
    const auto [v0, v1] = centresOf(x, u);
    moved = 0;
    for (std::int64_t j = 0; j < height; ++j) {
      for (std::int64_t i = 0; i < width; ++i) {
        const std::int64_t own = j * width + i;
        float d0 = (x[own] - v0) * (x[own] - v0);
        float d1 = (x[own] - v1) * (x[own] - v1);
        for (std::int64_t row = std::max<std::int64_t>(j - 1, 0); row < std::min(j + 2, height); ++row) {
          for (std::int64_t column = std::max<std::int64_t>(i - 1, 0); column < std::min(i + 2, width);
               ++column) {
            const std::int64_t n = row * width + column;
            const float weight = n == own ? 0 : row == j || column == i ? 0.5F : 1 / (1 + std::sqrt(2.0F));
            d0 += weight * u[n] * u[n] * (x[n] - v0) * (x[n] - v0);
            d1 += weight * (1 - u[n]) * (1 - u[n]) * (x[n] - v1) * (x[n] - v1);
          }
        }
        next[own] = d0 / (d0 + d1);
        moved = std::max(moved, std::abs(next[own] - u[own]));
      }
    }
  }
  Mask mask(before.geometry());
  std::ranges::transform(u, mask.voxels().begin(), [](float membership) { return membership > 0.5F; });
  return mask;
}

}  // namespace isofront::test
