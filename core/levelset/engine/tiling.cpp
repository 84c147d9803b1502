#include "core/levelset/engine/tiling.h"

#include <fmt/format.h>

#include "core/base/error.h"

namespace isofront::levelset {
namespace {

/// In units of the coarsest spacing. The stencil of a voxel at the front reads up to 1.5 √2 away.
constexpr double kBand = 2.4;
constexpr std::int64_t kMostTiles = 1 << 28;
constexpr double kMostUnequalSpacing = 1000;

}  // namespace

Tiling::Tiling(const Geometry& geometry, KernelShape shape, bool singleSteps)
    : tile(geometry.is2d() ? Size{8, 8, 1} : Size{8, 4, 4}), unit(geometry.finestSpacing()) {
  if (shape == KernelShape::Gpu) {
    group = geometry.is2d() ? 256 : 128;
    // A step in 2D takes less time than a launch, so several share one.
    if (geometry.is2d()) tile = {16, 16, 1};
    if (geometry.is2d() && !singleSteps) stepsPerLaunch = 4;
  }
  double coarsest = 1;
  std::int64_t tiles = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const double spacing = geometry.spacing[axis] / unit;
    const bool flat = geometry.size[axis] == 1;
    if (!flat) coarsest = std::max(coarsest, spacing);
    grid.size[axis] = static_cast<int>(geometry.size[axis]);
    grid.tiles[axis] = static_cast<int>((geometry.size[axis] + tile[axis] - 1) / tile[axis]);
    grid.spacing[axis] = static_cast<float>(spacing);
    grid.inverseSquare[axis] = flat ? 0 : static_cast<float>(1 / (spacing * spacing));
    tiles *= (geometry.size[axis] + tile[axis] - 1) / tile[axis];
  }
  if (tiles > kMostTiles) {
    throw Error(fmt::format("An image of {} voxels is too large to segment. Crop it.",
                            fmt::join(geometry.size, " × ")));
  }
  if (!(coarsest <= kMostUnequalSpacing)) {
    throw Error(
        fmt::format("The spacing {:g} differs between axes by more than {:g} times. Check the file's header.",
                    fmt::join(geometry.spacing, " × "), kMostUnequalSpacing));
  }
  grid.tileCount = static_cast<int>(tiles);
  // A CPU's threads divide the tiles by their numbers. A slab is cut across y, where the cut is smaller.
  const bool slab = grid.tiles[1] > 2 * grid.tiles[2];
  grid.tileStrides[0] = 1;
  grid.tileStrides[1] = grid.tiles[0] * (slab ? grid.tiles[2] : 1);
  grid.tileStrides[2] = grid.tiles[0] * (slab ? 1 : grid.tiles[1]);
  grid.band = static_cast<float>(kBand * coarsest);
}

std::size_t Tiling::haloVoxels() const {
  const int margins = 2 * stepsPerLaunch;
  return (tile[0] + margins) * (tile[1] + margins) * (tile[2] > 1 ? tile[2] + margins : 1);
}

Region Tiling::tileRegion(int index) const {
  Region region;
  for (int axis = 0; axis < 3; ++axis) {
    region.begin[axis] = index / grid.tileStrides[axis] % grid.tiles[axis] * tile[axis];
    region.end[axis] = region.begin[axis] + tile[axis];
  }
  return region;
}

Region Tiling::tilesOf(const Region& voxels) const {
  Region tiles;
  for (int axis = 0; axis < 3 && voxels.voxelCount() > 0; ++axis) {
    tiles.begin[axis] = voxels.begin[axis] / tile[axis];
    tiles.end[axis] = (voxels.end[axis] - 1) / tile[axis] + 1;
  }
  return tiles;
}

int Tiling::tileAt(const Index& position) const {
  return static_cast<int>(position[0] + grid.tileStrides[1] * position[1] +
                          grid.tileStrides[2] * position[2]);
}

double Tiling::inverseSquares() const {
  return double{grid.inverseSquare[0]} + grid.inverseSquare[1] + grid.inverseSquare[2];
}

ProgramSource Tiling::program(const std::vector<std::string>& files) const {
  ProgramSource source{{"levelset/records.cl", "levelset/tiles.cl", "levelset/guide.cl"},
                       {{"TILE_X", std::to_string(tile[0])},
                        {"TILE_Y", std::to_string(tile[1])},
                        {"TILE_Z", std::to_string(tile[2])},
                        {"LANES", group == 1 ? "8" : "1"}}};
  for (const std::string& file : files) source.files.push_back("levelset/" + file);
  return source;
}

}  // namespace isofront::levelset
