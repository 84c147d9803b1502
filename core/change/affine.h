#pragma once

#include <complex>
#include <numbers>

#include "core/image/geometry.h"

namespace isofront {

/// A position in a scene's pixels, as i + j√−1. Whole numbers are pixel centres.
using PlanePoint = std::complex<double>;

/// p → shift + turn p + shear p̄, which spans all affine maps of the plane. Without shear it is a similarity
/// that scales by |turn| and turns by its argument, from +i towards +j.
struct Affine {
  std::complex<double> shift = 0;
  std::complex<double> turn = 1;
  std::complex<double> shear = 0;

  [[nodiscard]] PlanePoint operator()(PlanePoint point) const {
    return shift + turn * point + shear * std::conj(point);
  }
  /// The turn, from -180 to 180.
  [[nodiscard]] double degrees() const { return std::arg(turn) * 180 / std::numbers::pi; }
  /// First `inner`, then this.
  [[nodiscard]] Affine after(const Affine& inner) const;
  [[nodiscard]] Affine inverse() const;
  /// x′ = m0 x + m1 y + m2 and y′ = m3 x + m4 y + m5.
  [[nodiscard]] std::array<double, 6> matrix() const;
  /// The same as kernels/change/plane.cl takes it.
  [[nodiscard]] std::array<float, 6> forKernel() const;
  /// The smallest region that holds the images of a region's pixel centres.
  [[nodiscard]] Region bounds(const Region& region) const;
  /// The greatest distance between where this and `other` put a pixel of the region.
  [[nodiscard]] double distance(const Affine& other, const Region& region) const;

  /// From the pixels of a window that begins at `corner`, each the mean of `step`² pixels, to the scene's.
  static Affine ofWindow(const Index& corner, std::int64_t step);

  bool operator==(const Affine&) const = default;
};

/// The centres of a region's corner pixels.
std::array<PlanePoint, 4> cornersOf(const Region& region);

}  // namespace isofront
