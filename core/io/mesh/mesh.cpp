#include "core/io/mesh/mesh.h"

#include <cmath>

namespace isofront {

double Mesh::volume() const {
  double sum = 0;
  for (const Triangle& triangle : triangles) {
    const auto normal = areaVector(triangle);
    // Cones from a point of the mesh, not from a distant origin, keep the sum from cancelling.
    for (int axis = 0; axis < 3; ++axis) sum += normal[axis] * (points[triangle[0]][axis] - points[0][axis]);
  }
  return sum / 3;
}

double Mesh::area() const {
  double sum = 0;
  for (const Triangle& triangle : triangles) {
    const auto normal = areaVector(triangle);
    sum += std::sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
  }
  return sum;
}

std::vector<Mesh::Vertex> Mesh::pointAreaVectors() const {
  std::vector<Vertex> sums(points.size());
  for (const Triangle& triangle : triangles) {
    const auto normal = areaVector(triangle);
    for (int axis = 0; axis < 3; ++axis) {
      const float share = static_cast<float>(normal[axis]) * (1.0F / 3);
      for (const std::int32_t point : triangle) sums[point][axis] += share;
    }
  }
  return sums;
}

}  // namespace isofront
