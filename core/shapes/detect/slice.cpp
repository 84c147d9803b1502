#include "core/shapes/detect/slice.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/image/regions.h"

namespace isofront {
namespace {

/// The volume's axis for each of the slice's.
std::array<int, 3> sliceAxes(int across) {
  return {across == 0 ? 1 : 0, across == 2 ? 1 : 2, across};
}

Image flattened(const Image& part, int across) {
  const Geometry& upright = part.geometry();
  Geometry flat = upright;
  for (int axis = 0; axis < 3; ++axis) {
    const int from = sliceAxes(across)[axis];
    flat.size[axis] = upright.size[from];
    flat.spacing[axis] = upright.spacing[from];
    for (int row = 0; row < 3; ++row) flat.direction[3 * row + axis] = upright.direction[3 * row + from];
  }
  return part.withGeometry(flat);
}

}  // namespace

Region VolumeSlice::region(const Geometry& volume) const {
  if (position < 0 || position >= volume.size[axis]) {
    throw UsageError(
        fmt::format("There is no slice {}: the image has slices 0 to {}.", position, volume.size[axis] - 1));
  }
  return sliceOf(volume.region(), axis, position);
}

Image VolumeSlice::of(const Image& volume) const {
  return of(volume, volume.geometry().region());
}

Image VolumeSlice::of(const Image& volume, const Region& box) const {
  const Region part = region(volume.geometry()).intersection(box);
  if (part.voxelCount() == 0) throw UsageError("The box lies outside the slice that is searched.");
  return flattened(volume.cropped(part), axis);
}

Mask VolumeSlice::of(const SparseMask& volume) const {
  return Mask::whereNonZero(flattened(volume.toMask(region(volume.geometry())).image(), axis));
}

ContinuousIndex VolumeSlice::toVolume(const ContinuousIndex& flat) const {
  ContinuousIndex index;
  for (int own = 0; own < 3; ++own) index[sliceAxes(axis)[own]] = flat[own];
  index[axis] += static_cast<double>(position);
  return index;
}

SparseMask VolumeSlice::toVolume(const SparseMask& flat, const Geometry& volume) const {
  SparseMask::Builder builder(volume);
  flat.forEachRun(flat.bounds(), [&](Index first, std::int64_t length) {
    for (; length > 0; --length, ++first[0]) builder.addRun(nearestVoxel(toVolume(toContinuous(first))), 1);
  });
  return builder.finish();
}

}  // namespace isofront
