#include "core/shapes/detect/detect.h"

#include <complex>
#include <numbers>

namespace isofront {

Vector Match::stretched(const Vector& offset) const {
  return {stretch[0].dot(offset), stretch[1].dot(offset), stretch[2].dot(offset)};
}

Vector Match::unstretched(const Vector& offset) const {
  const auto& [x, y, z] = stretch;
  return (y.cross(z) * offset.x + z.cross(x) * offset.y + x.cross(y) * offset.z) * (1 / x.dot(y.cross(z)));
}

ContinuousIndex Detection::place(const Match& match, const Vector& point) const {
  const auto turned =
      std::complex(point.x, point.y) * std::polar(match.radius, match.angle * std::numbers::pi / 180);
  const Vector offset = match.stretched({turned.real(), turned.imag(), point.z * match.radius});
  return {(Vector::of(match.centre.values) + offset / Vector::of(grid.spacing)).values()};
}

Detection Detection::above(double score) const {
  Detection kept = *this;
  std::erase_if(kept.matches, [&](const Match& match) { return match.score < score; });
  return kept;
}

}  // namespace isofront
