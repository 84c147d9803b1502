#pragma once

#include <algorithm>
#include <map>
#include <numbers>

#include "core/io/mesh/surface.h"
#include "tests/support/catch.h"
#include "tests/support/fixtures.h"

namespace isofront::test {

/// Whether each edge is used once in either direction. Points count as one where they coincide, as in STL.
inline bool isClosed(const Mesh& mesh) {
  std::vector<std::pair<Mesh::Vertex, Mesh::Vertex>> edges;
  for (const Mesh::Triangle& triangle : mesh.triangles) {
    for (int side = 0; side < 3; ++side)
      edges.emplace_back(mesh.points[triangle[side]], mesh.points[triangle[(side + 1) % 3]]);
  }
  std::ranges::sort(edges);
  const auto paired = [&](const auto& edge) {
    return edge.first != edge.second && std::ranges::binary_search(edges, std::pair(edge.second, edge.first));
  };
  return std::ranges::adjacent_find(edges) == edges.end() && std::ranges::all_of(edges, paired);
}

/// A sphere on an oblique grid that just holds it, with its centre between voxels.
struct Sphere {
  Sphere(double sphereRadius, std::array<double, 3> spacing, bool mirrored) : radius(sphereRadius) {
    grid = awkwardGeometry();
    grid.spacing = spacing;
    for (int axis = 0; axis < 3; ++axis) {
      grid.size[axis] = static_cast<std::int64_t>(2 * radius / spacing[axis]) + 5;
      centre[axis] = static_cast<double>(grid.size[axis] - 1) / 2 + 0.13 * (axis + 1);
      if (!mirrored) grid.direction[3 * axis] *= -1;
    }
  }

  [[nodiscard]] double phi(const Index& index) const {
    return distance(grid, toContinuous(index), centre) - radius;
  }
  [[nodiscard]] Image levelSet() const {
    return makeImage(grid, PixelType::Float32, [&](const Index& index) { return phi(index); });
  }
  [[nodiscard]] Mask mask() const {
    return makeMask(grid, [&](const Index& index) { return phi(index) < 0; });
  }

  /// Closed, facing outwards, within 1% in volume and area, and nowhere further than `tolerance` from the
  /// sphere.
  void check(const Mesh& mesh, double tolerance) const {
    CHECK(isClosed(mesh));
    CHECK(mesh.volume() == Approx(4 * std::numbers::pi * radius * radius * radius / 3).epsilon(0.01));
    CHECK(mesh.area() == Approx(4 * std::numbers::pi * radius * radius).epsilon(0.01));
    double worst = 0;
    for (const Mesh::Vertex& p : mesh.points) {
      worst = std::max(worst, std::abs(distance(grid, grid.toIndex({p[0], p[1], p[2]}), centre) - radius));
    }
    CHECK(worst < tolerance);
  }

  double radius;
  Geometry grid;
  ContinuousIndex centre;
};

}  // namespace isofront::test
