#pragma once

#include "core/image/sparse_mask.h"

namespace isofront {

/// The sets of voxels that a run starts from or keeps out of. They stay sparse until the solver needs them.
struct Marks {
  SparseMask start;
  std::int32_t startLabel = 0;  ///< The label that `start` was taken from, or 0.
  SparseMask barrier;           ///< Painted with the brush.
  SparseMask locked;            ///< The voxels of locked labels.
};

/// A set without voxels may lie on any grid here.
inline SparseMask unionOf(const SparseMask& first, const SparseMask& second) {
  if (first.insideCount() == 0) return second;
  return second.insideCount() == 0 ? first : first.united(second);
}

inline bool sameVoxels(const SparseMask& first, const SparseMask& second) {
  return first.insideCount() == second.insideCount() && (first.insideCount() == 0 || first == second);
}

}  // namespace isofront
