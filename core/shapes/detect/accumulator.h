#pragma once

#include "core/shapes/launch.h"

namespace isofront::shapes {

/// Counts of votes in a grid of cells. See kernels/shapes/peaks.cl.
struct Accumulator {
  /// Without votes. `wraps` says that the third axis is an angle.
  Accumulator(Device& device, const Size& cells, bool wraps);

  /// Up to `most` peaks of at least `weakest` votes, the strongest first: a position in cells, and the votes.
  [[nodiscard]] std::vector<Float4> peaks(Device& device, double weakest, std::size_t most) const;

  Int4 size;
  Buffer votes;
};

/// Values from `low` to `high` such that each value between is within √ratio of one.
std::vector<double> levelsBetween(double low, double high, double ratio);

/// Has `launch(count, shapes, scores)` fit the candidates, a batch at a time. Gives those that reach the
/// score.
template <class Shape>
std::vector<std::pair<Shape, float>> fitCandidates(
    Device& device, const std::vector<Shape>& candidates, double leastScore,
    const std::function<void(int, const Buffer&, const Buffer&)>& launch) {
  constexpr std::ptrdiff_t kBatch = 1 << 15;
  std::vector<std::pair<Shape, float>> fits;
  for (std::ptrdiff_t first = 0; first < std::ssize(candidates); first += kBatch) {
    const std::ptrdiff_t count = std::min(kBatch, std::ssize(candidates) - first);
    const Buffer values =
        device.upload(std::vector(candidates.begin() + first, candidates.begin() + first + count));
    const Buffer scoreBuffer = device.allocate(count * sizeof(float));
    launch(static_cast<int>(count), values, scoreBuffer);
    const std::vector<Shape> fitted = values.read<Shape>(count);
    const std::vector<float> scores = scoreBuffer.read<float>(count);
    for (std::ptrdiff_t i = 0; i < count; ++i) {
      if (scores[i] >= leastScore) fits.emplace_back(fitted[i], std::min(scores[i], 1.0F));
    }
  }
  return fits;
}

}  // namespace isofront::shapes
