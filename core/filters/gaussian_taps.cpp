#include "core/filters/gaussian_taps.h"

#include <algorithm>
#include <cmath>

namespace isofront {

std::int64_t gaussianRadius(double sigma) {
  return std::max<std::int64_t>(1, std::llround((sigma > kWidestDirectSigma ? 5 : 4) * sigma));
}

std::vector<double> gaussianTaps(double sigma, std::int64_t radius, int order) {
  // Any narrower, and the neighbours' weights would vanish in float32 once three axes are multiplied.
  sigma = std::max(sigma, 1.0 / 6);
  std::vector<double> taps(radius + 1);
  double sum = 0, second = 0, fourth = 0;  // Moments.
  for (std::size_t k = 0; k < taps.size(); ++k) {
    const auto square = static_cast<double>(k * k);
    taps[k] = std::exp(-0.5 * square / (sigma * sigma));
    const double bothSides = k == 0 ? 1 : 2 * taps[k];
    sum += bothSides;
    second += bothSides * square;
    fourth += bothSides * square * square;
  }
  const double variance = second / sum;
  for (std::size_t k = 0; k < taps.size(); ++k) {
    const auto x = static_cast<double>(k);
    taps[k] *= order == 0   ? 1 / sum
               : order == 1 ? x / second
                            : 2 * (x * x - variance) / (fourth - variance * second);
  }
  return taps;
}

}  // namespace isofront
