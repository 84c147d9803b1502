#include "core/io/mesh/edge_surface.h"

#include <algorithm>
#include <cmath>

#include "core/io/mesh/vtk_module.h"

namespace isofront {

EdgeSurface::EdgeSurface(const SparseMask& voxels) : grid(voxels.geometry()) {
  if (voxels.insideCount() == 0) return;
  Region box = voxels.bounds();
  for (int axis = 0; axis < 3; ++axis) {
    --box.begin[axis];
    ++box.end[axis];
  }
  corner = box.begin;
  const Mask padded = voxels.toMask(box);
  const std::uint8_t* values = padded.voxels().data();
  mesh = vtkModule().contour(values, box.size());
  edges.reserve(mesh.points.size());
  for (const Mesh::Vertex& point : mesh.points) {
    Edge edge;
    Index lower;
    for (std::int8_t axis = 0; axis < 3; ++axis) {
      lower[axis] = static_cast<std::int64_t>(point[axis]);
      if (point[axis] != static_cast<float>(lower[axis])) edge.axis = axis;
    }
    edge.outwards = values[padded.geometry().offset(lower)] != 0 ? 1 : -1;
    edges.push_back(edge);
  }
}

std::array<Index, 2> EdgeSurface::ends(std::size_t point) const {
  Index lower = corner;
  for (int axis = 0; axis < 3; ++axis) lower[axis] += static_cast<std::int64_t>(mesh.points[point][axis]);
  Index upper = lower;
  ++upper[edges[point].axis];
  return edges[point].outwards > 0 ? std::array{lower, upper} : std::array{upper, lower};
}

Mesh EdgeSurface::slid(const std::vector<float>& slides) const {
  Mesh moved = mesh;
  for (std::size_t point = 0; point < slides.size(); ++point) {
    const Edge& edge = edges[point];
    moved.points[point][edge.axis] +=
        static_cast<float>(edge.outwards) * std::clamp(slides[point], -kReach, kReach);
  }
  return moved;
}

Mesh EdgeSurface::toPhysical(Mesh surface) const {
  const Point start = grid.toPoint(toContinuous(corner));
  for (Mesh::Vertex& point : surface.points) {
    Point moved = start;
    for (int row = 0; row < 3; ++row) {
      for (int axis = 0; axis < 3; ++axis)
        moved[row] += grid.direction[3 * row + axis] * grid.spacing[axis] * point[axis];
    }
    point = {static_cast<float>(moved[0]), static_cast<float>(moved[1]), static_cast<float>(moved[2])};
  }
  if (grid.mirrored()) {
    for (Mesh::Triangle& triangle : surface.triangles) std::swap(triangle[1], triangle[2]);
  }
  return surface;
}

void matchVolume(const EdgeSurface& surface, double volume, std::vector<float>& slides) {
  constexpr int kMostSteps = 6;
  constexpr double kTolerance = 2e-4;
  for (int step = 0; step < kMostSteps; ++step) {  // Newton's method.
    const Mesh current = surface.slid(slides);
    const double missing = volume - current.volume();
    if (std::abs(missing) <= kTolerance * volume) return;
    const auto gradient = current.pointAreaVectors();
    double slope = 0;
    for (std::size_t point = 0; point < slides.size(); ++point) {
      const EdgeSurface::Edge& edge = surface.edges[point];
      if (std::abs(slides[point]) < EdgeSurface::kReach)
        slope += edge.outwards * double{gradient[point][edge.axis]};
    }
    if (slope <= 0) return;
    const auto shift = static_cast<float>(std::clamp(missing / slope, -0.25, 0.25));
    for (float& slide : slides) slide += shift;
  }
}

}  // namespace isofront
