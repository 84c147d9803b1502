#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace isofront {

/// Triangles that run counter-clockwise when seen from outside.
struct Mesh {
  using Vertex = std::array<float, 3>;
  using Triangle = std::array<std::int32_t, 3>;

  std::vector<Vertex> points;  ///< Physical positions: LPS in millimetres for medical images.
  std::vector<Triangle> triangles;

  /// What the surface encloses. Negative if it faces inwards.
  [[nodiscard]] double volume() const;
  [[nodiscard]] double area() const;
  /// A triangle's normal, as long as its area.
  [[nodiscard]] std::array<double, 3> areaVector(const Triangle& triangle) const;
  /// For each point, a third of the area vectors of its triangles: the gradient of volume().
  [[nodiscard]] std::vector<Vertex> pointAreaVectors() const;
};

inline std::array<double, 3> Mesh::areaVector(const Triangle& triangle) const {
  const Vertex& a = points[triangle[0]];
  const Vertex& b = points[triangle[1]];
  const Vertex& c = points[triangle[2]];
  const std::array<double, 3> u{b[0] - a[0], b[1] - a[1], b[2] - a[2]};
  const std::array<double, 3> v{c[0] - a[0], c[1] - a[1], c[2] - a[2]};
  return {(u[1] * v[2] - u[2] * v[1]) / 2, (u[2] * v[0] - u[0] * v[2]) / 2, (u[0] * v[1] - u[1] * v[0]) / 2};
}

}  // namespace isofront
