#pragma once

#include "core/compute/device.h"
#include "core/shapes/packed.h"

namespace isofront::shapes {

/// One work-item for each of `count` things. A CPU's cores take them `cpuGroup` at a time.
inline Launch itemEach(const Device& device, std::int64_t count, std::size_t cpuGroup = 64) {
  return Launch::linear(count, device.shape() == KernelShape::Gpu ? 64 : cpuGroup);
}

}  // namespace isofront::shapes
