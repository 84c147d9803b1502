#pragma once

#include <span>

#include "core/change/align/detail.h"

namespace isofront::change {

/// Sums over 8 × 8 pixels of two images' detail. As in kernels/change/detail.cl.
struct Cell {
  static constexpr std::int32_t kEdge = 8;

  float firstSquares = 0, secondSquares = 0, products = 0;
  float chance = 0;
  float slopeX = 0, slopeY = 0;
  float xx = 0, xy = 0, yy = 0;

  void add(const Cell& other);
  [[nodiscard]] double correlation() const;
  /// The standard deviation of the correlation between unrelated images with such detail.
  [[nodiscard]] double chanceSpread() const;
};

/// How alike the images are at one level.
struct Likeness {
  const Detail* before = nullptr;
  IntPair across;           ///< The cells of one window.
  std::vector<Cell> cells;  ///< Row after row, and window after window.
  Cell total;

  /// The correlation over its chance spread. For unrelated images it is a standard normal value, or up to a
  /// quarter wider with long, straight edges.
  [[nodiscard]] double score() const { return total.correlation() / total.chanceSpread(); }
  /// In the earlier image's pixels.
  [[nodiscard]] PlanePoint centreOf(std::size_t cell) const;
};

/// At each of the levels, which must outlive the result.
std::vector<Likeness> compare(Job& job, std::span<const Level> levels, const Affine& toAfter);

/// The standard score of the best level, or of all together where that is higher.
double significanceOf(std::span<const Likeness> levels);

/// About the score that the images would reach if they showed the same, unchanged ground. `inPlace` compares
/// the levels. It is near 0 or less if either image shows only speckle, or a few edges.
double promisedScore(std::span<const Level> levels, std::span<const Likeness> inPlace);

}  // namespace isofront::change
