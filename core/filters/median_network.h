#pragma once

#include <string>

namespace isofront {

/// Straight-line OpenCL C, for kernels/filters/median.cl, that finds the medians of kRows windows one below
/// the other with minima and maxima alone.
struct MedianNetwork {
  static constexpr int kRows = 2;
  std::string code;
  int operations = 0;
};

/// For a window of `reach` (1 or 2) voxels each way.
const MedianNetwork& medianNetwork(int reach, bool volume);

}  // namespace isofront
