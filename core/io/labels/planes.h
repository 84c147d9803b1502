#pragma once

// DICOM gives labels plane by plane. This says how much space each plane stands for.

#include <vector>

#include "core/io/labels/dicom_messages.h"
#include "core/io/medical/source.h"

namespace isofront::dicom_labels {

/// In millimetres. Positions are stored with few decimals.
constexpr double kSamePlane = 0.02;

/// The grid whose first slice is a frame, with the third axis along × down.
Geometry gridOf(const FramePlace& place, const Size& size);

/// Sorted, with those that lie in one plane given once.
std::vector<double> distinctHeights(std::vector<double> heights);
/// Between neighbours of sorted heights.
std::vector<double> gapsBetween(const std::vector<double>& heights);

/// Parallel planes, by their heights along a normal.
class PlaneStack {
 public:
  /// A plane reaches halfway to its neighbours, but is at most `thickness` thick.
  PlaneStack(std::vector<double> heights, double thickness);

  /// If the labels were drawn on `image`, and every plane is one of its frames, then the frames' own gaps say
  /// how thick the planes are.
  void adoptFrames(const Contents& contents, const ImageSource* image, const Vector& normal);
  /// The grid of one slice, moved and stretched along its third axis to fill the space of its plane.
  [[nodiscard]] Geometry slab(Geometry slice) const;

 private:
  std::vector<double> heights_;
  double thickness_;
};

}  // namespace isofront::dicom_labels
