#include "core/io/labels/planes.h"

#include <algorithm>
#include <cmath>

namespace isofront::dicom_labels {

double dot(const Vector& a, const Vector& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

Vector cross(const Vector& a, const Vector& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Vector plus(const Vector& a, double factor, const Vector& b) {
  return {a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]};
}

Vector normalised(const Vector& a) {
  return plus({}, 1 / std::sqrt(dot(a, a)), a);
}

Vector axisOf(const Geometry& grid, int axis) {
  return {grid.direction[axis], grid.direction[3 + axis], grid.direction[6 + axis]};
}

Geometry gridOf(const FramePlace& place, const Size& size) {
  const Vector along = normalised(place.along);
  const Vector normal = normalised(cross(along, place.down));
  const Vector down = cross(normal, along);
  return {.size = size,
          .spacing = place.spacing,
          .origin = {place.position},
          .direction = {along[0], down[0], normal[0], along[1], down[1], normal[1], along[2], down[2],
                        normal[2]}};
}

std::vector<double> distinctHeights(std::vector<double> heights) {
  std::sort(heights.begin(), heights.end());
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
    frames.push_back(dot(frame.geometry.origin.values, normal));
  frames = distinctHeights(std::move(frames));
  const auto isFrame = [&](double height) {
    const auto next = std::lower_bound(frames.begin(), frames.end(), height - kSamePlane);
    return next != frames.end() && *next <= height + kSamePlane;
  };
  if (frames.size() < 2 || !std::all_of(heights_.begin(), heights_.end(), isFrame)) return;
  heights_ = frames;
  thickness_ = frames.back() - frames.front();
}

Geometry PlaneStack::slab(Geometry slice) const {
  const Vector normal = axisOf(slice, 2);
  const double height = dot(slice.origin.values, normal);
  const auto plane = std::lower_bound(heights_.begin(), heights_.end() - 1, height - 1.5 * kSamePlane);
  // Gaps that differ from the thickness by rounding must leave no crack between two slabs.
  const auto reach = [&](double gap) { return (gap <= thickness_ + 2 * kSamePlane ? gap : thickness_) / 2; };
  const bool first = plane == heights_.begin();
  const bool last = plane + 1 == heights_.end();
  double below = first ? thickness_ / 2 : reach(*plane - plane[-1]);
  const double above = last ? below : reach(plane[1] - *plane);
  if (first) below = above;
  slice.origin = {plus(slice.origin.values, *plane - height + (above - below) / 2, normal)};
  slice.spacing[2] = above + below;
  return slice;
}

}  // namespace isofront::dicom_labels
