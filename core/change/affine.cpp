#include "core/change/affine.h"

#include <algorithm>
#include <cmath>

namespace isofront {

Affine Affine::after(const Affine& inner) const {
  return {(*this)(inner.shift), turn * inner.turn + shear * std::conj(inner.shear),
          turn * inner.shear + shear * std::conj(inner.turn)};
}

Affine Affine::inverse() const {
  const double determinant = std::norm(turn) - std::norm(shear);
  Affine result{0, std::conj(turn) / determinant, -shear / determinant};
  result.shift = -result(shift);
  return result;
}

std::array<double, 6> Affine::matrix() const {
  return {turn.real() + shear.real(), shear.imag() - turn.imag(), shift.real(),
          turn.imag() + shear.imag(), turn.real() - shear.real(), shift.imag()};
}

std::array<float, 6> Affine::forKernel() const {
  std::array<float, 6> terms{};
  std::ranges::copy(matrix(), terms.begin());
  return terms;
}

Region Affine::bounds(const Region& region) const {
  Region result{{INT64_MAX, INT64_MAX, 0}, {INT64_MIN, INT64_MIN, 1}};
  for (const PlanePoint corner : cornersOf(region)) {
    const PlanePoint point = (*this)(corner);
    for (const int axis : {0, 1}) {
      const double position = axis == 0 ? point.real() : point.imag();
      result.begin[axis] = std::min<std::int64_t>(result.begin[axis], std::llround(std::floor(position)));
      result.end[axis] = std::max<std::int64_t>(result.end[axis], std::llround(std::ceil(position)) + 1);
    }
  }
  return result;
}

double Affine::distance(const Affine& other, const Region& region) const {
  double greatest = 0;
  for (const PlanePoint corner : cornersOf(region))
    greatest = std::max(greatest, std::abs((*this)(corner)-other(corner)));
  return greatest;
}

Affine Affine::ofWindow(const Index& corner, std::int64_t step) {
  const double middle = static_cast<double>(step - 1) / 2;
  return {PlanePoint(corner[0], corner[1]) + PlanePoint(middle, middle), static_cast<double>(step)};
}

std::array<PlanePoint, 4> cornersOf(const Region& region) {
  return {PlanePoint(region.begin[0], region.begin[1]), PlanePoint(region.end[0] - 1, region.begin[1]),
          PlanePoint(region.begin[0], region.end[1] - 1), PlanePoint(region.end[0] - 1, region.end[1] - 1)};
}

}  // namespace isofront
