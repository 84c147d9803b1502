#include "core/levelset/setup.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"

namespace isofront {
namespace {

void checkSeed(const Seed& seed, const Geometry& geometry) {
  const auto axes = geometry.is2d() && seed.centre[2] == 0 ? 2 : 3;
  const std::string name = fmt::format("{}", fmt::join(std::span(seed.centre.values).first(axes), ","));
  if (!geometry.contains(seed.centre)) {
    throw UsageError(
        fmt::format("The seed {} lies outside the image, which has {} voxels. Indices count from 0.", name,
                    fmt::join(std::span(geometry.size).first(axes), " × ")));
  }
  if (seed.radius && !(*seed.radius > 0 && std::isfinite(*seed.radius))) {
    throw UsageError(fmt::format("The radius of the seed {} must be above 0, not {:g}.", name, *seed.radius));
  }
  if (seed.label < 0 || seed.label > UINT16_MAX) {
    throw UsageError(fmt::format("The label of the seed {} must be between 1 and {}.", name, UINT16_MAX));
  }
}

}  // namespace

void checkSetup(const Setup& setup, const Geometry& geometry) {
  for (const Seed& seed : setup.seeds) checkSeed(seed, geometry);
  for (const Seed& seed : setup.outside) checkSeed(seed, geometry);
  for (const auto& [name, image] : {std::pair("start mask", setup.start.image()),
                                    {"barrier", setup.barrier.image()},
                                    {"map", setup.map}}) {
    if (!image.empty() && image.geometry().size != geometry.size) {
      throw UsageError(fmt::format("The {} does not lie on the image's grid.", name));
    }
  }
  if (setup.seeds.empty() && (setup.start.empty() || boundsOf(setup.start).voxelCount() == 0)) {
    throw UsageError(setup.start.empty()
                         ? "There is nothing to start from. Place a seed inside the structure."
                         : "The start mask is empty, and there is no seed.");
  }
  if (setup.box && setup.box->intersection(geometry.region()).voxelCount() == 0) {
    throw UsageError("The working box holds no voxel of the image.");
  }
}

double radiusOf(const Seed& seed, const Geometry& geometry) {
  return seed.radius.value_or(2 * geometry.finestSpacing());
}

Region widened(const Region& region, double distance, const Geometry& geometry) {
  Region wide = region;
  for (int axis = 0; axis < 3; ++axis) {
    const auto voxels =
        static_cast<std::int64_t>(std::min(std::ceil(distance / geometry.spacing[axis]), 1e12));
    wide.begin[axis] -= voxels;
    wide.end[axis] += voxels;
  }
  return wide.intersection(geometry.region());
}

Region boundsOf(const Mask& mask) {
  const Size& size = mask.geometry().size;
  Region bounds{{size}, {}};
  const auto voxels = mask.voxels();
  forEachVoxel({{}, {1, size[1], size[2]}}, [&](const Index& start) {
    const auto row = voxels.subspan(mask.geometry().offset(start), size[0]);
    std::uint8_t any = 0;
    for (const std::uint8_t value : row) any |= value;
    if (any == 0) return;
    const auto isSet = [](std::uint8_t value) { return value != 0; };
    const Index first{std::ranges::find_if(row, isSet) - row.begin(), start[1], start[2]};
    const Index last{row.rend() - std::find_if(row.rbegin(), row.rend(), isSet) - 1, start[1], start[2]};
    for (int axis = 0; axis < 3; ++axis) {
      bounds.begin[axis] = std::min(bounds.begin[axis], first[axis]);
      bounds.end[axis] = std::max(bounds.end[axis], last[axis] + 1);
    }
  });
  return bounds.voxelCount() > 0 ? bounds : Region();
}

}  // namespace isofront
