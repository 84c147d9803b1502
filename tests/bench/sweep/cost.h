#pragma once

// What the sweep shares with the window's benchmark, which it runs.

#include <malloc.h>
#include <sys/resource.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <span>
#include <string>

#include "core/base/folders.h"
#include "core/image/geometry.h"

namespace isofront::bench {

struct Cost {
  double seconds = 0;
  double cpuSeconds = 0;
  double peakBytes = 0;
  double heldSeconds = 0;  ///< The longest that an event held the window's thread.
};

/// Of RUSAGE_SELF or RUSAGE_CHILDREN, so far.
inline double cpuSeconds(int who) {
  rusage usage{};
  getrusage(who, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         1e-6 * static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

/// Lowers this process's peak of resident memory, which its children inherit, to what it uses now.
inline void forgetPeakMemory() {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << 5;
}

/// The number of programs in the cache. Work during which it grew has built kernels.
inline std::ptrdiff_t cachedPrograms() {
  std::error_code absent;
  return std::distance(std::filesystem::directory_iterator(userCacheFolder() / "programs", absent), {});
}

/// Whether there are no words, or the name holds one of them.
inline bool isPicked(const std::string& name, std::span<const std::string> words) {
  return words.empty() ||
         std::ranges::any_of(words, [&](const std::string& word) { return name.contains(word); });
}

/// Voxels of the demo MRI.
constexpr Index kWhiteMatter{60, 120, 101};
constexpr Index kVentricle{80, 120, 93};

/// Where a voxel of the demo MRI lies in a head of another size.
inline Index inHead(const Size& head, const Index& voxel) {
  return {voxel[0] * head[0] / 181, voxel[1] * head[1] / 217, voxel[2] * head[2] / 181};
}

}  // namespace isofront::bench
