#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "core/filters/job.h"

namespace isofront {

/// A function of a small window round each voxel. kernels/filters/stencil.cl says what its files must define.
struct Stencil {
  std::vector<std::string> files;  ///< In kernels/filters.
  std::map<std::string, std::string> defines;
  KernelFamily family = KernelFamily::Edges;
  int reach = 1;
  bool sliceBySlice = false;
  bool twoStages = false;  ///< Needs a 2D image, a reach of 2 and a launch shape with local memory.
  bool mask = false;       ///< Whether the result is uint8 rather than float32.
  int rows = 0;            ///< If not 0, the only number of rows that the kernel can take together.
  double cost = 50;        ///< About the instructions for a voxel.
  std::array<float, 4> settings{};
  Buffer extra;
};

DeviceImage applyStencil(const FilterJob& job, const DeviceImage& image, const Stencil& stencil);

/// The float32 image whose voxels are an OpenCL expression of `a`, and of `b` and `c` if there are further
/// inputs, which are float32.
DeviceImage applyPointwise(Device& device, const std::string& expression,
                           const std::vector<DeviceImage>& inputs);

/// A float32 copy, in which all that is not finite is NaN.
DeviceImage floatCopy(Device& device, const DeviceImage& image);

/// `reach` along the axes that a window spans, and 0 along the others.
Size windowMargin(const Geometry& geometry, std::int64_t reach, bool sliceBySlice = false);

}  // namespace isofront
