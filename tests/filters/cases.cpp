#include "tests/filters/cases.h"

#include <algorithm>
#include <cmath>

#include "tests/support/fixtures.h"

namespace isofront::test {

Image texturedImage(const Size& size, PixelType type, bool gaps) {
  std::mt19937 random(size[0] + 7 * size[1] + 49 * size[2]);
  return makeImage(awkwardGeometry(size), type, [&](const Index& index) -> double {
    const auto [x, y, z] = toContinuous(index).values;
    const bool block = index[0] > size[0] / 2 && index[0] <= size[0] / 2 + 12 && index[1] < 4;
    if (gaps && (block || random() % 150 == 0)) return random() % 4 == 0 ? -INFINITY : NAN;
    const double tube = std::exp(-(std::pow(y - 0.3 * x - 2, 2) + std::pow(z - 0.1 * x - 1, 2)) / 5);
    return 50 + 40 * std::sin(0.31 * x + 0.17 * y) * std::cos(0.23 * y - 0.4 * z) + 110 * tube +
           static_cast<double>(random() % 5000) / 100;
  });
}

Image filtered(const Image& image, const std::string& words) {
  return download(applyFilter(device(), upload(device(), image), parseFilterStep(words)));
}

double relativeError(const Image& result, const reference::Field& expected) {
  double lowest = INFINITY, highest = -INFINITY, error = 0;
  forEachVoxel(expected.geometry.region(), [&](const Index& index) {
    const double wanted = expected.at(index), got = result.at(index);
    error = std::isnan(wanted) == std::isnan(got) ? std::fmax(error, std::abs(got - wanted)) : INFINITY;
    lowest = std::fmin(lowest, wanted);
    highest = std::fmax(highest, wanted);
  });
  if (error == 0) return 0;
  return error / (highest - lowest > 1e-9 ? highest - lowest : std::max(std::abs(highest), 1.0));
}

bool sameBits(const Image& first, const Image& second) {
  return std::equal(first.bytes().begin(), first.bytes().end(), second.bytes().begin(), second.bytes().end());
}

}  // namespace isofront::test
