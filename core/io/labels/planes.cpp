#include "core/io/labels/planes.h"

#include <algorithm>
#include <cmath>

namespace isofront::dicom_labels {

Geometry gridOf(const FramePlace& place, const Size& size) {
  const Vector along = place.along.unit();
  const Vector normal = along.cross(place.down).unit();
  const Vector down = normal.cross(along);
  return {.size = size,
          .spacing = place.spacing,
          .origin = {place.position.values()},
          .direction = {along.x, down.x, normal.x, along.y, down.y, normal.y, along.z, down.z, normal.z}};
}

std::vector<double> distinctHeights(std::vector<double> heights) {
  std::ranges::sort(heights);
  const auto same = [](double lower, double upper) { return upper - lower <= kSamePlane; };
  heights.erase(std::unique(heights.begin(), heights.end(), same), heights.end());
  return heights;
}

std::vector<double> gapsBetween(const std::vector<double>& heights) {
  std::vector<double> gaps;
  for (std::size_t upper = 1; upper < heights.size(); ++upper)
    gaps.push_back(heights[upper] - heights[upper - 1]);
  return gaps;
}

PlaneStack::PlaneStack(std::vector<double> heights, double thickness)
    : heights_(distinctHeights(std::move(heights))), thickness_(thickness) {}

void PlaneStack::adoptFrames(const Contents& contents, const ImageSource* image, const Vector& normal) {
  if (image == nullptr || !image->dicom || image->dicom->seriesUid != contents.seriesUid) return;
  std::vector<double> frames;
  for (const SourceFrame& frame : image->dicom->frames)
    frames.push_back(originOf(frame.geometry).dot(normal));
  frames = distinctHeights(std::move(frames));
  const auto isFrame = [&](double height) {
    const auto next = std::ranges::lower_bound(frames, height - kSamePlane);
    return next != frames.end() && *next <= height + kSamePlane;
  };
  if (frames.size() < 2 || !std::ranges::all_of(heights_, isFrame)) return;
  heights_ = frames;
  thickness_ = frames.back() - frames.front();
}

Geometry PlaneStack::slab(Geometry slice) const {
  const Vector normal = axisOf(slice, 2);
  const double height = originOf(slice).dot(normal);
  const auto plane = std::lower_bound(heights_.begin(), heights_.end() - 1, height - 1.5 * kSamePlane);
  // Gaps that differ from the thickness by rounding must leave no crack between two slabs.
  const auto reach = [&](double gap) { return (gap <= thickness_ + 2 * kSamePlane ? gap : thickness_) / 2; };
  const bool first = plane == heights_.begin();
  const bool last = plane + 1 == heights_.end();
  double below = first ? thickness_ / 2 : reach(*plane - plane[-1]);
  const double above = last ? below : reach(plane[1] - *plane);
  if (first) below = above;
  slice.origin = {(originOf(slice) + normal * (*plane - height + (above - below) / 2)).values()};
  slice.spacing[2] = above + below;
  return slice;
}

}  // namespace isofront::dicom_labels
