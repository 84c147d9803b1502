#pragma once

#include <cstdint>

#include "core/compute/device_image.h"

namespace isofront {

/// Replaces each of the first `count` uint32 values by the sum of those before it, modulo 2³².
/// Returns a buffer that holds their total as one uint32, so that the host need not wait.
Buffer exclusiveScan(Device& device, const Buffer& values, std::int64_t count);

struct Compacted {
  Buffer indices;  ///< uint32, ascending. Empty if there are none.
  std::int64_t count = 0;
};

/// The positions of the bytes that are not 0 among the first `count` (under 2³²) of `flags`.
Compacted compact(Device& device, const Buffer& flags, std::int64_t count);

}  // namespace isofront
