#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "core/filters/job.h"

namespace isofront {

/// The Grid of kernels/filters/tiles.cl.
struct Grid {
  std::array<std::int32_t, 3> size{};
  std::array<std::int32_t, 3> tile{};
  std::int32_t firstY = 0;
  std::int32_t firstZ = 0;
  std::array<float, 3> perLength{};
};

/// A program of filters/vectors.cl and `files`, for an input of that type.
ProgramSource filterProgram(PixelType input, const std::vector<std::string>& files);

/// An image divided into tiles, one for each work-group.
class Tiling {
 public:
  /// The floats of local memory that a kernel needs for a shape, where a row holds `tileLimit` voxels.
  using LocalFloats = std::function<std::size_t(const LaunchShape&, int tileLimit)>;

  /// Makes the shape smaller until it fits the device. Throws UsageError for a slice of 2³¹ voxels or more.
  Tiling(const Device& device, const Geometry& geometry, LaunchShape shape,
         const LocalFloats& localFloats = {});

  /// A program of filters/vectors.cl, filters/tiles.cl and `files`, for this tiling.
  [[nodiscard]] ProgramSource program(PixelType input, std::vector<std::string> files) const;
  [[nodiscard]] LocalMemory localMemory() const { return {localBytes_}; }
  [[nodiscard]] int width() const { return grid_.size[0]; }
  /// For a kernel that lays out its own tiles.
  void setTile(int width, int height) { grid_.tile = {width, height, 1}; }

  /// Calls `launch` for pieces that cover the image, each short enough for a desktop's watchdog and for
  /// cancelling. `cost` is about the instructions for a voxel.
  void launch(const FilterJob& job, double cost,
              const std::function<void(const Launch&, const Grid&)>& launch) const;

 private:
  bool gpu_;
  LaunchShape shape_;
  int tileLimit_ = 0;
  std::size_t localBytes_ = sizeof(float);
  Grid grid_;
};

}  // namespace isofront
