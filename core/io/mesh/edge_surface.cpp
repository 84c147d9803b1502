#include "core/io/mesh/edge_surface.h"

#include <algorithm>
#include <cmath>

#include "core/image/regions.h"
#include "core/image/vector.h"
#include "core/io/mesh/vtk_module.h"

namespace isofront {

EdgeSurface::EdgeSurface(const SparseMask& voxels) : grid(voxels.geometry()) {
  if (voxels.insideCount() == 0) return;
  const Region box = grown(voxels.bounds(), 1);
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

void liftChords(const EdgeSurface& surface, const std::vector<bool>& cut, std::vector<float>& slides) {
  constexpr double kGrazing = 0.01;  // Damps the slide where the edge nearly lies in the surface.
  const auto vectorOf = [](const Mesh::Vertex& vertex) { return Vector{vertex[0], vertex[1], vertex[2]}; };
  Mesh flat = surface.slid(slides);
  std::erase_if(flat.triangles, [&](const Mesh::Triangle& t) { return cut[t[0]] || cut[t[1]] || cut[t[2]]; });
  const std::vector<Mesh::Vertex> areas = flat.pointAreaVectors();
  std::vector<Vector> normals(areas.size());
  std::ranges::transform(areas, normals.begin(),
                         [&](const Mesh::Vertex& area) { return vectorOf(area).unit(); });

  // An arc rises above its chord by an eighth of chord · turn of the normal. The mean of a quadratic over a
  // triangle is that of the middles of its sides.
  std::vector<double> missing(areas.size()), turns(areas.size()), squares(areas.size());
  for (const Mesh::Triangle& triangle : flat.triangles) {
    double turn = 0, square = 0;
    for (int side = 0; side < 3; ++side) {
      const std::int32_t from = triangle[side], to = triangle[(side + 1) % 3];
      const Vector chord = vectorOf(flat.points[to]) - vectorOf(flat.points[from]);
      turn += chord.dot(normals[to] - normals[from]);
      square += chord.dot(chord);
    }
    const double volume = turn / 24 * Vector::of(flat.areaVector(triangle)).length();
    for (const std::int32_t point : triangle) {
      missing[point] += volume / 3;
      turns[point] += turn;
      squares[point] += square;
    }
  }
  for (std::size_t point = 0; point < slides.size(); ++point) {
    const EdgeSurface::Edge& edge = surface.edges[point];
    const double facing = edge.outwards * normals[point].values()[edge.axis];
    if (facing <= 0) continue;
    // A distance bends along the edge too, so the line between its ends crossed zero short of the surface.
    const double bend = turns[point] / squares[point] * (1 - facing * facing);
    const double lift =
        missing[point] / vectorOf(areas[point]).length() + bend * (0.25 - slides[point] * slides[point]) / 2;
    slides[point] += static_cast<float>(lift * facing / (facing * facing + kGrazing));
  }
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
