#include "core/image/companion.h"

#include <fmt/format.h>

#include "core/image/placement.h"

namespace isofront {

Image alignedTo(const Image& companion, const Geometry& grid, std::string_view name) {
  const Geometry& own = companion.geometry();
  if (own.orientationKnown && grid.orientationKnown) {
    if (coveringRegion(own, own.region(), grid).intersection(grid.region()).voxelCount() == 0)
      throw Error(fmt::format("{} lies wholly outside the image. Check that they belong together.", name));
    return companion;
  }
  if (own.size != grid.size) {
    throw Error(fmt::format("{} has {} voxels and the image {}, and one of them does not say where it lies.",
                            name, fmt::join(own.size, " × "), fmt::join(grid.size, " × ")));
  }
  return companion.withGeometry(grid);
}

Image resampledTo(const Image& companion, const Geometry& grid, std::string_view name) {
  return placeImage(alignedTo(companion, grid, name), grid);
}

}  // namespace isofront
