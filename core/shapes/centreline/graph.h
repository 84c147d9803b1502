#pragma once

#include <cstdint>
#include <vector>

#include "core/image/geometry.h"
#include "core/image/vector.h"

namespace isofront::shapes {

/// A point of a centreline, at index × spacing.
struct Knot {
  Vector position;
  double radius = 0;
};

/// A run of knots between two that are ends or junctions. A ring starts and ends at one knot.
struct Chain {
  std::vector<Knot> knots;
  std::array<int, 2> nodes{};    ///< The same number wherever chains meet.
  std::array<int, 2> degrees{};  ///< How many chains end there: 1 at a free end.
};

/// The chains of a skeleton, given as ascending offsets into a grid whose border it does not touch.
///
/// A spur is a chain with a free end that reaches less than `prune` radii of its junction beyond that
/// junction's ball. Spurs are removed until none is left.
std::vector<Chain> traceChains(const Geometry& grid, const std::vector<std::uint32_t>& voxels,
                               const std::vector<float>& radii, double prune);

/// A quick test of such a skeleton: true if it encloses a cavity, and seldom otherwise.
bool mayEncloseCavity(const Geometry& grid, const std::vector<std::uint32_t>& voxels);

double lengthOf(const std::vector<Knot>& knots);

}  // namespace isofront::shapes
