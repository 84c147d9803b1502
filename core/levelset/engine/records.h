#pragma once

#include <cstdint>

#include "core/image/geometry.h"

namespace isofront::levelset {

static_assert(sizeof(long) == sizeof(std::int64_t), "The records use long as OpenCL C does.");
#include "kernels/levelset/records.cl"

inline std::int64_t valueOf(Sum sum) {
  return static_cast<std::int64_t>(std::uint64_t{sum.high} << 32 | sum.low);
}

inline Box toBox(const Region& region) {
  Box box{};
  for (int axis = 0; axis < 3; ++axis) {
    box.begin[axis] = static_cast<int>(region.begin[axis]);
    box.end[axis] = static_cast<int>(region.end[axis]);
  }
  return box;
}

inline Region toRegion(const Box& box) {
  return {{box.begin[0], box.begin[1], box.begin[2]}, {box.end[0], box.end[1], box.end[2]}};
}

}  // namespace isofront::levelset
