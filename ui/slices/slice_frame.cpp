#include "ui/slices/slice_frame.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace isofront::ui {

double SliceFrame::voxelStep(int side) const {
  return scale * geometry.spacing[plane.axes[side]] * (plane.reversed[side] ? -1 : 1);
}

QPointF SliceFrame::toScreen(const ContinuousIndex& position) const {
  const auto offset = [&](int side) {
    return (position[plane.axes[side]] - centre[plane.axes[side]]) * voxelStep(side);
  };
  return {size.width() / 2 + offset(0), size.height() / 2 + offset(1)};
}

ContinuousIndex SliceFrame::toIndex(const QPointF& place) const {
  ContinuousIndex position = centre;
  position[plane.axes[0]] += (place.x() - size.width() / 2) / voxelStep(0);
  position[plane.axes[1]] += (place.y() - size.height() / 2) / voxelStep(1);
  position[plane.normal] = static_cast<double>(slice);
  return position;
}

Sampling::Sampling(const SliceFrame& frame, int side) {
  const int axis = frame.plane.axes[side];
  const double last = static_cast<double>(frame.geometry.size[axis] - 1);
  const int pixels = qRound((side == 0 ? frame.size.width() : frame.size.height()) * frame.pixelRatio);
  const bool enlarged = std::abs(frame.voxelStep(side)) * frame.pixelRatio > 1;

  std::vector<double> positions;
  for (int pixel = 0; pixel < pixels; ++pixel) {
    const double place = (pixel + 0.5) / frame.pixelRatio;
    const double position = frame.toIndex({place, place})[axis];
    if (position < -0.5 || position >= last + 0.5) continue;
    if (positions.empty()) firstPixel = pixel;
    positions.push_back(std::clamp(enlarged ? position : std::round(position), 0.0, last));
    voxels.push_back(static_cast<std::int64_t>(positions.back()));
    voxels.push_back(static_cast<std::int64_t>(std::ceil(positions.back())));
  }
  std::ranges::sort(voxels);
  voxels.erase(std::unique(voxels.begin(), voxels.end()), voxels.end());
  for (const double position : positions) {
    const auto below = static_cast<std::int64_t>(position);
    const auto first = static_cast<int>(std::ranges::lower_bound(voxels, below) - voxels.begin());
    const double weight = position - static_cast<double>(below);
    taps.push_back({first, first + (weight > 0 ? 1 : 0), static_cast<float>(weight)});
  }
}

Region SliceGrid::region() const {
  const SlicePlane& plane = frame.plane;
  Region region;
  region.begin[plane.normal] = frame.slice;
  region.end[plane.normal] = frame.slice + 1;
  for (const int side : {0, 1}) {
    const auto& voxels = (side == 0 ? columns : rows).voxels;
    region.begin[plane.axes[side]] = voxels.front();
    region.end[plane.axes[side]] = voxels.back() + 1;
  }
  return region;
}

void SliceGrid::enlarge(const std::vector<float>& samples, bool interpolated,
                        std::vector<float>& pixels) const {
  const std::size_t across = columns.taps.size();
  const auto weightOf = [&](const Sampling::Tap& tap) {
    return interpolated ? tap.weight : static_cast<float>(tap.nearest() != tap.first);
  };
  // Neighbouring rows of samples, widened. Odd and even ones take turns, so each is widened once.
  std::array<std::vector<float>, 2> widened{std::vector<float>(across), std::vector<float>(across)};
  std::array<int, 2> held{-1, -1};
  const auto widen = [&](int row) {
    float* wide = widened[row % 2].data();
    if (std::exchange(held[row % 2], row) == row) return wide;
    const float* narrow = samples.data() + row * columns.voxels.size();
    for (std::size_t x = 0; x < across; ++x) {
      const Sampling::Tap& tap = columns.taps[x];
      wide[x] = narrow[tap.first] + weightOf(tap) * (narrow[tap.second] - narrow[tap.first]);
    }
    return wide;
  };
  pixels.resize(across * rows.taps.size());
  float* line = pixels.data();
  for (const Sampling::Tap& tap : rows.taps) {
    const float* first = widen(tap.first);
    const float* second = widen(tap.second);
    const float weight = weightOf(tap);
    for (std::size_t x = 0; x < across; ++x) line[x] = first[x] + weight * (second[x] - first[x]);
    line += across;
  }
}

}  // namespace isofront::ui
