#include <algorithm>
#include <cmath>

#include "tests/filters/reference.h"

namespace isofront::test::reference {
namespace {

/// The weights from -radius to radius.
std::vector<double> kernelOf(double sigma, int order) {
  const int radius = std::max(1, static_cast<int>(std::lround((sigma > 8 ? 7 : 4) * sigma)));
  const auto bell = [&](int x) { return std::exp(-0.5 * std::pow(x / std::max(sigma, 1.0 / 6), 2)); };
  double sum = 0, variance = 0, response = 0;
  for (int x = -radius; x <= radius; ++x) sum += bell(x), variance += x * x * bell(x);
  std::vector<double> weights;
  for (int x = -radius; x <= radius; ++x) {
    weights.push_back(bell(x) * (order == 0 ? 1 : order == 1 ? x : x * x - variance / sum));
    response += weights.back() * std::pow(x, order) / (order == 2 ? 2 : 1);
  }
  for (double& weight : weights) weight /= response;
  return weights;
}

Field convolve(Field field, double sigma, int axes, int derivedAxis = 0, int order = 0) {
  for (int axis = 0; axis < axes; ++axis) {
    const double spacing = field.geometry.spacing[axis];
    const int ownOrder = axis == derivedAxis ? order : 0;
    const auto weights = kernelOf(sigma / spacing, ownOrder);
    const int radius = static_cast<int>(weights.size()) / 2;
    field = field.map([&](const Index& index) {
      double sum = 0;
      for (int x = -radius; x <= radius; ++x) sum += weights[x + radius] * field.at(index, along(axis, x));
      return sum / std::pow(spacing, ownOrder);
    });
  }
  return field;
}

/// The Gaussian average of the data, also where there are none.
Field averageOfData(const Field& field, double sigma, int axes) {
  Field data = field, present = field;
  for (std::size_t i = 0; i < field.values.size(); ++i) {
    present.values[i] = std::isnan(field.values[i]) ? 0 : 1;
    if (present.values[i] == 0) data.values[i] = 0;
  }
  data = convolve(data, sigma, axes);
  present = convolve(present, sigma, axes);
  return data.map(
      [&](const Index& index) { return present.at(index) > 0 ? data.at(index) / present.at(index) : 0; });
}

/// The sum over the axes of a derivative to some power.
Field sumOfDerivatives(const Field& field, double sigma, int order, int power) {
  Field filled = sigma > 0 ? averageOfData(field, sigma, field.axes()) : field;
  filled = filled.map(
      [&](const Index& index) { return (std::isnan(field.at(index)) ? filled : field).at(index); });
  Field sum = field.map([](const Index&) { return 0; });
  for (int axis = 0; axis < field.axes(); ++axis) {
    const double h = field.geometry.spacing[axis];
    const Field derivative =
        sigma > 0 ? convolve(filled, sigma, field.axes(), axis, order) : field.map([&](const Index& index) {
          const double ahead = field.near(index, along(axis, 1)), behind = field.near(index, along(axis, -1));
          return order == 1 ? (ahead - behind) / (2 * h) : (ahead - 2 * field.at(index) + behind) / (h * h);
        });
    sum = sum.map([&](const Index& index) { return sum.at(index) + std::pow(derivative.at(index), power); });
  }
  return sum;
}

}  // namespace

Field::Field(const Image& image) : geometry(image.geometry()) {
  forEachVoxel(geometry.region(), [&](const Index& index) {
    values.push_back(std::isfinite(image.at(index)) ? image.at(index) : NAN);
  });
}

double Field::at(const Index& index, const Offset& offset) const {
  Index moved;
  for (int axis = 0; axis < 3; ++axis)
    moved[axis] = std::clamp<std::int64_t>(index[axis] + offset[axis], 0, geometry.size[axis] - 1);
  return values[geometry.offset(moved)];
}

double Field::near(const Index& index, const Offset& offset) const {
  return std::isnan(at(index, offset)) ? at(index) : at(index, offset);
}

Field Field::map(const std::function<double(const Index&)>& value) const {
  Field result = *this;
  forEachVoxel(geometry.region(), [&](const Index& index) {
    if (!std::isnan(at(index))) result.values[geometry.offset(index)] = value(index);
  });
  return result;
}

Offset along(int axis, int steps, int other, int otherSteps) {
  Offset offset{};
  offset[axis] += steps;
  offset[other] += otherSteps;
  return offset;
}

std::vector<Offset> window(int reach, int axes) {
  std::vector<Offset> offsets;
  for (int z = axes == 3 ? -reach : 0; z <= (axes == 3 ? reach : 0); ++z) {
    for (int y = -reach; y <= reach; ++y) {
      for (int x = -reach; x <= reach; ++x) offsets.push_back({x, y, z});
    }
  }
  return offsets;
}

Field gaussian(const Field& field, double sigma, bool sliceBySlice) {
  if (sigma == 0) return field;
  const Field average = averageOfData(field, sigma, sliceBySlice ? 2 : field.axes());
  return field.map([&](const Index& index) { return average.at(index); });
}

Field gradient(const Field& field, double sigma) {
  const Field squares = sumOfDerivatives(field, sigma, 1, 2);
  return squares.map([&](const Index& index) { return std::sqrt(squares.at(index)); });
}

Field laplacian(const Field& field, double sigma) {
  return sumOfDerivatives(field, sigma, 2, 1);
}

}  // namespace isofront::test::reference
