#pragma once

#include <vector>

#include "core/base/parameters.h"
#include "core/image/geometry.h"

namespace isofront {

inline constexpr Parameter kSceneTile{
    .name = "tile",
    .label = "Tile size",
    .kind = ParameterKind::Integer,
    .unit = Unit::Voxels,
    .minimum = 32,
    .maximum = 32768,
    .help = "Work in square tiles of this edge. By default, large scenes go in strips of 16 million pixels."};

struct SceneTile {
  Region core;    ///< The cores of all tiles cover the grid once.
  Region padded;  ///< The core with its halo, cut to the grid.
};

/// Tiles in reading order. With `edge` 0 they are as wide as the scene, which suits files stored by rows, and
/// hold about `pixels`; a scene of that size is one tile.
std::vector<SceneTile> sceneTiles(const Geometry& grid, std::int64_t halo, std::int64_t edge = 0,
                                  std::int64_t pixels = std::int64_t{1} << 24);

/// At most `across`² windows of `edge` pixels a side, spread evenly and in reading order, for statistics of a
/// whole scene. They do not overlap, and where the scene is small they cover it.
std::vector<Region> sampleWindows(const Geometry& grid, std::int64_t edge, std::int64_t across);

}  // namespace isofront
