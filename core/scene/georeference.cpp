#include "core/scene/georeference.h"

namespace isofront {

Georeference Georeference::cropped(const Region& window, std::int64_t step) const {
  const auto left = static_cast<double>(window.begin[0]);
  const auto top = static_cast<double>(window.begin[1]);
  const auto scale = static_cast<double>(step);
  Georeference part = *this;
  if (transform) {
    const auto& t = *transform;
    part.transform = {t[0] + left * t[1] + top * t[2], t[1] * scale, t[2] * scale,
                      t[3] + left * t[4] + top * t[5], t[4] * scale, t[5] * scale};
  }
  for (ControlPoint& point : part.points) {
    point.column = (point.column - left) / scale;
    point.row = (point.row - top) / scale;
  }
  return part;
}

}  // namespace isofront
