#pragma once

#include "core/shapes/detect/outline.h"

namespace isofront::shapes {

/// The pairs of a template's edge points, sorted by key. See kernels/shapes/pairs.cl.
struct PairTable {
  static constexpr int kAngleBins = 24;
  /// Lengths are in radii. Shorter pairs say too little about the rotation.
  static constexpr double kLengthStep = 0.2;
  static constexpr int kFirstLength = 2, kLengthBins = 9;

  explicit PairTable(const Outline& outline);

  std::vector<std::uint32_t> starts;  ///< Of each key's entries, and their end.
  std::vector<Float4> entries;
};

}  // namespace isofront::shapes
