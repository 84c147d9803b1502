#pragma once

#include "core/image/sparse_mask.h"

namespace isofront {

/// One slice of a volume as a 2D image, whose axes are the other two in their order.
struct VolumeSlice {
  int axis = 2;
  std::int64_t position = 0;

  /// Throws UsageError if the slice lies beyond the volume.
  [[nodiscard]] Region region(const Geometry& volume) const;
  [[nodiscard]] Image of(const Image& volume) const;
  /// The part within a box. Throws UsageError if they do not meet.
  [[nodiscard]] Image of(const Image& volume, const Region& box) const;
  [[nodiscard]] Mask of(const SparseMask& volume) const;

  [[nodiscard]] ContinuousIndex toVolume(const ContinuousIndex& flat) const;
  [[nodiscard]] SparseMask toVolume(const SparseMask& flat, const Geometry& volume) const;
  bool operator==(const VolumeSlice&) const = default;
};

}  // namespace isofront
