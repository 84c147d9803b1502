#pragma once

#include <array>

#include "core/image/vector.h"

namespace isofront::shapes {

// As kernels' float4 and int4.
using Float4 = std::array<float, 4>;
using Int4 = std::array<int, 4>;

inline Int4 packed(const Size& size) {
  return {static_cast<int>(size[0]), static_cast<int>(size[1]), static_cast<int>(size[2]), 0};
}

}  // namespace isofront::shapes
