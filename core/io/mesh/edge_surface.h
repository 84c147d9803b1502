#pragma once

#include <vector>

#include "core/image/sparse_mask.h"
#include "core/io/mesh/mesh.h"

namespace isofront {

/// A marching-cubes surface. Each point lies on the edge from the centre of an inside voxel to that of an
/// outside neighbour, and only ever slides along it. So however it is smoothed, the surface stays closed and
/// encloses exactly the centres of the voxels.
struct EdgeSurface {
  /// How far a point may slide from the middle, in voxels. Points stay apart, also in float32.
  static constexpr float kReach = 0.49F;

  struct Edge {
    std::int8_t axis = 0;
    std::int8_t outwards = 1;  ///< +1 or -1 along the axis.
  };

  /// With every point in the middle of its edge. Works within the bounds of the voxels.
  explicit EdgeSurface(const SparseMask& voxels);

  /// The inside voxel and the outside one, which may lie beyond the grid.
  [[nodiscard]] std::array<Index, 2> ends(std::size_t point) const;
  /// `mesh` with each point slid outwards by its own distance, up to kReach.
  [[nodiscard]] Mesh slid(const std::vector<float>& slides) const;
  /// Moves a mesh from the coordinates of `mesh` to physical ones.
  [[nodiscard]] Mesh toPhysical(Mesh surface) const;

  Geometry grid;
  Index corner;             ///< The voxel from which `mesh` counts.
  Mesh mesh;                ///< In voxels.
  std::vector<Edge> edges;  ///< For each point.
};

/// Slides that take the steps of the voxels out of a surface, and leave thin parts their thickness.
std::vector<float> smoothingSlides(const EdgeSurface& surface);

/// Flat triangles between points of a curved surface lie to one side of it. This slides the points by as much
/// to the other side. The points in `cut` are not on that surface, and stay.
void liftChords(const EdgeSurface& surface, const std::vector<bool>& cut, std::vector<float>& slides);

/// Adds one distance to all slides, such that the surface encloses `volume` voxels.
void matchVolume(const EdgeSurface& surface, double volume, std::vector<float>& slides);

}  // namespace isofront
