#pragma once

#include <functional>
#include <random>

#include "core/compute/device.h"
#include "core/image/mask.h"

namespace isofront::test {

/// The default device, with kernels in the shape that $ISOFRONT_TEST_SHAPE names (cpu or gpu) if it is set.
DeviceOptions deviceOptions();
/// One such device for all tests of a program.
Device& device();

/// Unequal spacing, an origin away from zero, and oblique, mirrored axes.
Geometry awkwardGeometry(const Size& size = {37, 29, 23});

/// An image whose voxels are `value(index)`, converted to the type.
Image makeImage(const Geometry& geometry, PixelType type, const std::function<double(const Index&)>& value);
Mask makeMask(const Geometry& geometry, const std::function<bool(const Index&)>& inside);

/// The physical distance between two positions of a grid.
double distance(const Geometry& geometry, const ContinuousIndex& from, const ContinuousIndex& to);

}  // namespace isofront::test
