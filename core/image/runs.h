#pragma once

#include <cstdint>
#include <cstring>

#include "core/image/geometry.h"

namespace isofront {

/// Calls `visit(first voxel, length, value)` for each run of equal values along i, apart from runs of zero.
/// `values` fill the region, i fastest.
template <class T, class Visit>
void forEachValueRun(const Region& region, const T* values, Visit visit) {
  constexpr std::int64_t kStride = 16;
  const auto same = [](const T* a, const T* b, std::int64_t count) {
    return std::memcmp(a, b, count * sizeof(T)) == 0;
  };
  const std::int64_t width = region.size()[0];
  for (std::int64_t k = region.begin[2]; k < region.end[2]; ++k) {
    for (std::int64_t j = region.begin[1]; j < region.end[1]; ++j, values += width) {
      for (std::int64_t i = 0, end = 1; i < width; i = end++) {
        // A stretch that equals itself moved by one is constant.
        while (end + kStride <= width && same(values + end - 1, values + end, kStride)) end += kStride;
        while (end < width && same(values + i, values + end, 1)) ++end;
        if (values[i] != T{0}) visit(Index{region.begin[0] + i, j, k}, end - i, values[i]);
      }
    }
  }
}

}  // namespace isofront
