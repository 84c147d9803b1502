#include <algorithm>
#include <cmath>
#include <numbers>

#include "tests/filters/reference.h"

namespace isofront::test::reference {
namespace {

std::array<double, 3> sobelVector(const Field& field, const Index& index) {
  std::array<double, 3> vector{};
  for (const Offset& offset : window(1, field.axes())) {
    for (int axis = 0; axis < field.axes(); ++axis) {
      double weight = offset[axis] / (2 * field.geometry.spacing[axis]);
      for (int other = 0; other < field.axes(); ++other)
        weight *= other == axis ? 1 : offset[other] == 0 ? 0.5 : 0.25;
      vector[axis] += weight * (field.near(index, offset) - field.at(index));
    }
  }
  return vector;
}

Index movedBy(const Index& index, const Offset& offset, int times = 1) {
  return {index[0] + times * offset[0], index[1] + times * offset[1], index[2] + times * offset[2]};
}

bool isPeak(const Field& field, const Field& magnitude, const Index& index) {
  auto direction = sobelVector(field, index);
  double steepest = 0;
  for (int axis = 0; axis < 3; ++axis)
    steepest = std::max(steepest, std::abs(direction[axis] /= field.geometry.spacing[axis]));
  Offset step{};
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(direction[axis]) > std::tan(std::numbers::pi / 8) * steepest)
      step[axis] = direction[axis] > 0 ? 1 : -1;
  }
  const int forward = step[0] + 3 * step[1] + 9 * step[2] > 0 ? 1 : -1;
  const auto neighbour = [&](int times) {
    const Index other = movedBy(index, step, times);
    return field.geometry.contains(other) && !std::isnan(magnitude.at(other)) ? magnitude.at(other) : 0;
  };
  const double own = magnitude.at(index);
  const bool axial = std::ranges::count(step, 0) == 2;
  return own > neighbour(-forward) && (axial ? own >= neighbour(forward) : own > neighbour(forward));
}

Field asMask(Field field) {
  for (double& value : field.values) value = value == 1 ? 1 : 0;
  return field;
}

}  // namespace

Field zeroCrossings(const Field& laplacian, double jump) {
  return asMask(laplacian.map([&](const Index& index) {
    const double own = laplacian.at(index);
    for (int face = 0; face < 6; ++face) {
      const double other = laplacian.near(index, along(face / 2, face % 2 * 2 - 1));
      const bool nearer = std::abs(own) < std::abs(other) || (own == -other && own > 0);
      if ((own > 0) != (other > 0) && nearer && std::abs(own - other) > jump) return 1;
    }
    return 0;
  }));
}

Field sobel(const Field& field) {
  return field.map([&](const Index& index) {
    const auto vector = sobelVector(field, index);
    return std::hypot(vector[0], vector[1], vector[2]);
  });
}

Field roberts(const Field& field) {
  return field.map([&](const Index& index) {
    const double falling = field.near(index, {1, 1, 0}) - field.at(index);
    const double rising = field.near(index, {1, 0, 0}) - field.near(index, {0, 1, 0});
    return std::hypot((falling + rising) / field.geometry.spacing[0],
                      (falling - rising) / field.geometry.spacing[1]) /
           std::sqrt(2);
  });
}

Field kirsch(const Field& field) {
  const std::vector<Offset> ring = {{-1, -1, 0}, {0, -1, 0}, {1, -1, 0}, {1, 0, 0},
                                    {1, 1, 0},   {0, 1, 0},  {-1, 1, 0}, {-1, 0, 0}};
  const auto& h = field.geometry.spacing;
  return field.map([&](const Index& index) {
    double largest = -INFINITY;
    for (int mask = 0; mask < 8; ++mask) {
      double response = 0;
      for (int i = 0; i < 8; ++i) {
        const Offset& offset = ring[(mask + i) % 8];
        const double scale =
            std::hypot(offset[0], offset[1]) / std::hypot(offset[0] * h[0], offset[1] * h[1]);
        response += (i < 3 ? 5 : -3) * scale * (field.near(index, offset) - field.at(index));
      }
      largest = std::max(largest, response);
    }
    return largest;
  });
}

Field canny(const Field& field, double low, double high) {
  const Field magnitude = sobel(field);
  std::vector<Index> pending;
  Field classes = field.map([&](const Index& index) {
    if (!(magnitude.at(index) > low && isPeak(field, magnitude, index))) return 0;
    if (magnitude.at(index) > high) pending.push_back(index);
    return magnitude.at(index) > high ? 1 : 2;
  });
  while (!pending.empty()) {
    const Index index = pending.back();
    pending.pop_back();
    for (const Offset& offset : window(1, 3)) {
      const Index other = movedBy(index, offset);
      if (!field.geometry.contains(other) || classes.at(other) != 2) continue;
      classes.values[field.geometry.offset(other)] = 1;
      pending.push_back(other);
    }
  }
  return asMask(classes);
}

}  // namespace isofront::test::reference
