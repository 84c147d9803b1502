#include <algorithm>
#include <cmath>
#include <numbers>

#include "tests/filters/reference.h"

namespace isofront::test::reference {
namespace {

using Matrix = std::array<std::array<double, 3>, 3>;
using Patch = std::array<double, 64>;

double diffusionRate(const Field& field, const Index& index, bool curvature, double squaredK) {
  const auto& h = field.geometry.spacing;
  double speed = 0, rising = 0, falling = 0;
  for (int face = 0; face < 2 * field.axes(); ++face) {
    const int axis = face / 2, side = face % 2 * 2 - 1;
    const double slope = (field.near(index, along(axis, side)) - field.at(index)) / h[axis];
    double squares = slope * slope;
    for (int other = 0; other < field.axes(); ++other) {
      const auto tangent = [&](int steps) {
        return (field.near(index, along(axis, steps, other, 1)) -
                field.near(index, along(axis, steps, other, -1))) /
               (2 * h[other]);
      };
      if (other != axis) squares += std::pow((tangent(0) + tangent(side)) / 2, 2);
    }
    speed += slope * std::exp(-squares / (2 * squaredK)) / (curvature ? std::sqrt(squares + 1e-10) : 1);
    (slope > 0 ? rising : falling) += slope * slope;
  }
  return curvature ? speed * std::sqrt(speed > 0 ? rising : falling) : speed;
}

/// The orthonormal DCT-II of the rows, or its inverse, transposed. Twice gives the 2D transform.
Patch transformRows(const Patch& patch, bool inverse) {
  static const Patch basis = [] {
    Patch table{};
    for (int i = 0; i < 64; ++i) {
      const int frequency = i / 8, x = i % 8;
      table[i] = std::sqrt(frequency == 0 ? 0.125 : 0.25) *
                 std::cos((2 * x + 1) * frequency * std::numbers::pi / 16);
    }
    return table;
  }();
  Patch result{};
  for (int row = 0; row < 8; ++row) {
    for (int to = 0; to < 8; ++to) {
      for (int from = 0; from < 8; ++from)
        result[to * 8 + row] += patch[row * 8 + from] * basis[inverse ? from * 8 + to : to * 8 + from];
    }
  }
  return result;
}

/// By Jacobi's rotations, ordered by size.
std::vector<double> eigenvaluesOf(Matrix m, int axes) {
  for (int turn = 0; turn < 30; ++turn) {
    const int p = turn % 3, q = (turn + 1) % 3;
    if (m[p][q] == 0) continue;
    const double angle = 0.5 * std::atan(2 * m[p][q] / (m[q][q] - m[p][p])), c = std::cos(angle),
                 s = std::sin(angle);
    for (auto& row : m)
      std::tie(row[p], row[q]) = std::pair(c * row[p] - s * row[q], s * row[p] + c * row[q]);
    for (int i = 0; i < 3; ++i)
      std::tie(m[p][i], m[q][i]) = std::pair(c * m[p][i] - s * m[q][i], s * m[p][i] + c * m[q][i]);
  }
  std::vector<double> values = {m[0][0], m[1][1], m[2][2]};
  values.resize(axes);
  std::ranges::sort(values, [](double a, double b) { return std::abs(a) < std::abs(b); });
  return values;
}

std::vector<double> hessianEigenvalues(const Field& blur, const Index& index, double scale) {
  Matrix m{};
  for (int a = 0; a < blur.axes(); ++a) {
    for (int b = 0; b < blur.axes(); ++b) {
      const auto f = [&](int i, int j) { return blur.near(index, along(a, i, b, j)); };
      m[a][b] = a == b ? f(1, 0) - 2 * f(0, 0) + f(-1, 0) : (f(1, 1) - f(1, -1) - f(-1, 1) + f(-1, -1)) / 4;
      m[a][b] *= scale / (blur.geometry.spacing[a] * blur.geometry.spacing[b]);
    }
  }
  return eigenvaluesOf(m, blur.axes());
}

double normOf(const std::vector<double>& e) {
  return std::hypot(e[0], e[1], e.size() == 3 ? e[2] : 0);
}

double frangi(const std::vector<double>& e, double contrast) {
  if (e[1] >= 0 || e.back() >= 0) return 0;
  const double plate = e.size() == 3 ? 1 - std::exp(-2 * std::pow(e[1] / e[2], 2)) : 1;
  return plate * std::exp(-2 * e[0] * e[0] / (e[1] * e.back())) *
         (1 - std::exp(-0.5 * std::pow(normOf(e) / contrast, 2)));
}

}  // namespace

Field median(const Field& field, int width) {
  const auto offsets = window(width / 2, field.axes());
  return field.map([&](const Index& index) {
    std::vector<double> data;
    for (const Offset& offset : offsets) {
      if (!std::isnan(field.at(index, offset))) data.push_back(field.at(index, offset));
    }
    std::ranges::sort(data);
    return data[(data.size() - 1) / 2];
  });
}

Field diffusion(Field field, bool curvature, int iterations, double conductance, double timeStep) {
  for (int iteration = 0; iteration < iterations; ++iteration) {
    double sum = 0, count = 0;
    for (const double slope : gradient(field, 0).values) {
      if (!std::isnan(slope)) sum += slope * slope, ++count;
    }
    if (sum == 0) break;
    field = field.map([&](const Index& index) {
      return field.at(index) +
             timeStep * diffusionRate(field, index, curvature, conductance * conductance * sum / count);
    });
  }
  return field;
}

Field dct(const Field& field, double noise) {
  const Geometry& geometry = field.geometry;
  std::vector<double> sums(field.values.size()), weights(sums);
  forEachVoxel({{-7, -7, 0}, {geometry.size}}, [&](const Index& corner) {
    Patch patch{};
    for (int i = 0; i < 64; ++i) patch[i] = field.at(corner, {i % 8, i / 8, 0});
    patch = transformRows(transformRows(patch, false), false);
    if (std::isnan(patch[0])) return;
    double kept = 64;
    for (int i = 1; i < 64; ++i) {
      if (std::abs(patch[i]) < 3 * noise) patch[i] = 0, --kept;
    }
    patch = transformRows(transformRows(patch, true), true);
    for (int i = 0; i < 64; ++i) {
      const Index index{corner[0] + i % 8, corner[1] + i / 8, corner[2]};
      if (!geometry.contains(index)) continue;
      sums[geometry.offset(index)] += patch[i] / kept;
      weights[geometry.offset(index)] += 1 / kept;
    }
  });
  return field.map([&](const Index& index) {
    const std::int64_t i = geometry.offset(index);
    return weights[i] > 0 ? sums[i] / weights[i] : field.values[i];
  });
}

Field vesselness(const Field& field, const std::vector<double>& sigmas, bool dark, double contrast) {
  Field best = field.map([](const Index&) { return 0; });
  for (const double sigma : sigmas) {
    const Field blur = gaussian(field, sigma);
    const auto eigenvalues = [&](const Index& index) {
      return hessianEigenvalues(blur, index, (dark ? -1 : 1) * sigma * sigma);
    };
    if (contrast == 0) {
      for (const double norm :
           blur.map([&](const Index& index) { return normOf(eigenvalues(index)); }).values) {
        contrast = std::fmax(contrast, norm / 2);
      }
    }
    best = best.map(
        [&](const Index& index) { return std::max(best.at(index), frangi(eigenvalues(index), contrast)); });
  }
  return best;
}

}  // namespace isofront::test::reference
