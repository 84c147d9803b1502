#include "core/io/labels/fractions.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"

namespace isofront {
namespace {

constexpr double kRoundingError = 1e-3;

/// Of the values and zero. NaN is passed over.
std::array<double, 2> rangeWithZero(const Image& image) {
  return image.visit([]<class T>(std::span<const T> values) {
    T low = 0, high = 0;
    for (const T value : values) {
      low = std::min(low, value);
      high = std::max(high, value);
    }
    return std::array<double, 2>{1.0 * low, 1.0 * high};
  });
}

/// Ringing reaches a quarter of the peak at a corner, and dies away within a few voxels. So most of what is
/// below half of the peak is much closer to zero than the deepest dip, whereas φ only passes through zero.
bool ringsAroundZero(const Image& image, double low, double high) {
  if (-low > 0.4 * high) return false;
  const double near = std::max(-low / 4, kRoundingError);
  return image.visit([&](auto values) {
    return 2 * std::ranges::count_if(values, [&](double value) { return std::abs(value) <= near; }) >
           std::ranges::count_if(values, [&](double value) { return value < high / 2; });
  });
}

}  // namespace

ValueKind valueKindOf(const Image& image) {
  if (image.type() == PixelType::UInt8) return ValueKind::Plain;
  const auto [low, high] = rangeWithZero(image);
  if (low == 0) return ValueKind::Plain;
  const bool fractions = image.visit([](auto values) {
    return std::ranges::any_of(
        values, [](double value) { return std::abs(value - std::round(value)) > kRoundingError; });
  });
  if (!fractions) return ValueKind::WithNegatives;
  return ringsAroundZero(image, low, high) ? ValueKind::Interpolated : ValueKind::LevelSet;
}

SparseMask interpolatedMask(const Image& image) {
  const double high = rangeWithZero(image)[1];
  if (high < 0.5 || high >= 1.5) {
    throw Error(
        "It holds fractions around a background of 0, as labels do after interpolation has mixed their "
        "values. "
        "Resample them by nearest neighbour.");
  }
  Mask inside(image.geometry());
  image.visit([&](auto values) {
    std::ranges::transform(values, inside.voxels().begin(), [](double value) { return value >= 0.5; });
  });
  return SparseMask(inside);
}

}  // namespace isofront
