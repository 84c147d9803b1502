#pragma once

#include <array>
#include <cmath>

#include "core/image/geometry.h"

namespace isofront {

/// Three lengths, or a direction.
struct Vector {
  double x = 0, y = 0, z = 0;

  static Vector of(const std::array<double, 3>& values) { return {values[0], values[1], values[2]}; }
  [[nodiscard]] std::array<double, 3> values() const { return {x, y, z}; }
  /// As a kernel's float4.
  [[nodiscard]] std::array<float, 4> packed(double w = 0) const {
    return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z), static_cast<float>(w)};
  }

  Vector operator+(const Vector& other) const { return {x + other.x, y + other.y, z + other.z}; }
  Vector operator-(const Vector& other) const { return {x - other.x, y - other.y, z - other.z}; }
  Vector operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
  Vector operator*(const Vector& other) const { return {x * other.x, y * other.y, z * other.z}; }
  Vector operator/(const Vector& other) const { return {x / other.x, y / other.y, z / other.z}; }
  bool operator==(const Vector&) const = default;

  [[nodiscard]] double dot(const Vector& other) const { return x * other.x + y * other.y + z * other.z; }
  [[nodiscard]] Vector cross(const Vector& other) const {
    return {y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x};
  }
  [[nodiscard]] double length() const { return std::sqrt(dot(*this)); }
  /// The zero vector stays as it is.
  [[nodiscard]] Vector unit() const { return length() > 0 ? *this * (1 / length()) : *this; }
  /// From RAS to LPS, or back.
  [[nodiscard]] Vector turned() const { return {-x, -y, z}; }
};

inline Vector originOf(const Geometry& grid) {
  return Vector::of(grid.origin.values);
}

/// The unit vector along i, j or k.
inline Vector axisOf(const Geometry& grid, int axis) {
  return {grid.direction[axis], grid.direction[3 + axis], grid.direction[6 + axis]};
}

}  // namespace isofront
