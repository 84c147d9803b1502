#pragma once

#include <map>

#include "core/shapes/detect/detect.h"
#include "tests/support/fixtures.h"

namespace isofront::test {

struct Overlap {
  double recall = 0, precision = 0, meanOverlap = 0;
};

/// An object is found where a label overlaps it by more than half of their union. The mean is over all
/// objects.
inline Overlap overlapOf(const Image& truth, const Image& labels) {
  std::map<double, double> truthSizes, labelSizes, best;
  std::map<std::pair<double, double>, double> shared;
  forEachVoxel(truth.geometry().region(), [&](const Index& at) {
    if (truth.at(at) > 0) ++truthSizes[truth.at(at)];
    if (labels.at(at) > 0) ++labelSizes[labels.at(at)];
    if (truth.at(at) > 0 && labels.at(at) > 0) ++shared[{truth.at(at), labels.at(at)}];
  });
  for (const auto& [pair, both] : shared)
    best[pair.first] =
        std::max(best[pair.first], both / (truthSizes[pair.first] + labelSizes[pair.second] - both));
  double found = 0, sum = 0;
  for (const auto& entry : best) found += entry.second > 0.5, sum += entry.second;
  const auto objects = static_cast<double>(truthSizes.size());
  return {found / objects, found / static_cast<double>(labelSizes.size()), sum / objects};
}

/// The detected discs as a label map.
inline Image discsOf(const Detection& detection) {
  return makeImage(detection.grid, PixelType::UInt16, [&](const Index& at) {
    for (int n = 0; n < std::ssize(detection.matches); ++n) {
      const Match& match = detection.matches[n];
      if (distance(detection.grid, toContinuous(at), match.centre) <= match.radius) return n + 1;
    }
    return 0;
  });
}

}  // namespace isofront::test
