#pragma once

#include "core/compute/device.h"
#include "core/levelset/engine/records.h"

namespace isofront::levelset {

/// How a grid is cut into tiles for one shape of kernels. kernels/levelset/tiles.cl describes the field.
struct Tiling {
  /// Throws Error for a grid past the solver's limits.
  Tiling(const Geometry& geometry, KernelShape shape, bool singleSteps);

  Size tile;
  int stepsPerLaunch = 1;
  std::size_t group = 1;  ///< The work-items that share a tile.
  double unit;            ///< The finest spacing: the kernels' unit of length.
  Grid grid{};

  [[nodiscard]] std::size_t tileVoxels() const { return tile[0] * tile[1] * tile[2]; }
  [[nodiscard]] std::size_t haloVoxels() const;
  /// Of the list of awake tiles, or of the marks that a CPU has in its place.
  [[nodiscard]] std::size_t listLength() const {
    return group > 1 ? grid.tileCount : (grid.tileCount + STRETCH - 1) / STRETCH;
  }
  /// It may reach beyond the image.
  [[nodiscard]] Region tileRegion(int index) const;
  /// The positions of the tiles that hold a region's voxels.
  [[nodiscard]] Region tilesOf(const Region& voxels) const;
  [[nodiscard]] int tileAt(const Index& position) const;
  /// Σ 1/h² over the axes, in the kernels' unit.
  [[nodiscard]] double inverseSquares() const;
  /// The common files of a program, then `files`.
  [[nodiscard]] ProgramSource program(const std::vector<std::string>& files) const;
};

}  // namespace isofront::levelset
