#pragma once

// The filters as docs/filters.md defines them: slow, plain and in double precision.

#include <array>
#include <functional>
#include <vector>

#include "core/image/image.h"

namespace isofront::test::reference {

using Offset = std::array<int, 3>;

/// An image in double precision, NaN where there is no data.
struct Field {
  Geometry geometry;
  std::vector<double> values;

  explicit Field(const Image& image);
  /// With the border repeated.
  [[nodiscard]] double at(const Index& index, const Offset& offset = {}) const;
  /// Like at(), but a neighbour without data reads as the centre.
  [[nodiscard]] double near(const Index& index, const Offset& offset) const;
  /// `value` where this field has data, and NaN elsewhere.
  [[nodiscard]] Field map(const std::function<double(const Index&)>& value) const;
  [[nodiscard]] int axes() const { return geometry.is2d() ? 2 : 3; }
};

/// `steps` along one axis and `otherSteps` along another.
Offset along(int axis, int steps, int other = 0, int otherSteps = 0);
/// Every offset of a window.
std::vector<Offset> window(int reach, int axes);

Field gaussian(const Field& field, double sigma, bool sliceBySlice = false);
Field gradient(const Field& field, double sigma);
Field laplacian(const Field& field, double sigma);
Field zeroCrossings(const Field& laplacian, double jump);
Field sobel(const Field& field);
Field roberts(const Field& field);
Field kirsch(const Field& field);
Field canny(const Field& field, double low, double high);

Field median(const Field& field, int width);
Field diffusion(Field field, bool curvature, int iterations, double conductance, double timeStep);
Field dct(const Field& field, double noise);
/// A contrast of 0 is chosen from the image.
Field vesselness(const Field& field, const std::vector<double>& sigmas, bool dark, double contrast);

}  // namespace isofront::test::reference
