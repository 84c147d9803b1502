#include "tests/support/fixtures.h"

#include <cmath>
#include <cstdlib>

namespace isofront::test {

DeviceOptions deviceOptions() {
  DeviceOptions options;
  if (const char* shape = std::getenv("ISOFRONT_TEST_SHAPE")) {
    options.shape = std::string_view(shape) == "gpu" ? KernelShape::Gpu : KernelShape::Cpu;
  }
  return options;
}

Device& device() {
  // Never destroyed: drivers may be gone by the time that static objects are.
  static auto* shared = new Device(deviceOptions());
  return *shared;
}

Geometry awkwardGeometry(const Size& size) {
  return {.size = size,
          .spacing = {0.8, 1.1, 1.7},
          .origin = {-12.5, 40.25, 7},
          .direction = {6. / 7, 3. / 7, -2. / 7, -2. / 7, 6. / 7, 3. / 7, -3. / 7, 2. / 7, -6. / 7}};
}

Image makeImage(const Geometry& geometry, PixelType type, const std::function<double(const Index&)>& value) {
  Image image(geometry, type);
  visitPixelType(type, [&](auto zero) {
    auto* voxel = image.voxels<decltype(zero)>().data();
    forEachVoxel(geometry.region(),
                 [&](const Index& index) { *voxel++ = static_cast<decltype(zero)>(value(index)); });
  });
  return image;
}

Mask makeMask(const Geometry& geometry, const std::function<bool(const Index&)>& inside) {
  return Mask::whereNonZero(makeImage(geometry, PixelType::UInt8, inside));
}

double distance(const Geometry& geometry, const ContinuousIndex& from, const ContinuousIndex& to) {
  const auto along = [&](int axis) { return (to[axis] - from[axis]) * geometry.spacing[axis]; };
  return std::hypot(along(0), along(1), along(2));
}

}  // namespace isofront::test
