#pragma once

#include <QPointF>
#include <QSizeF>
#include <vector>

#include "core/document/slice_plane.h"

namespace isofront::ui {

/// Where one slice lies in a view. Screen positions are in the widget's logical pixels.
struct SliceFrame {
  Geometry geometry;
  SlicePlane plane;
  std::int64_t slice = 0;
  ContinuousIndex centre;  ///< Shown in the middle.
  double scale = 1;        ///< Logical pixels for each unit of length.
  QSizeF size;
  double pixelRatio = 1;  ///< Device pixels for each logical one.

  /// Logical pixels from one voxel to the next, across (0) or down (1); negative where the axis is reversed.
  [[nodiscard]] double voxelStep(int side) const;
  /// The place of a position, or of its projection onto the slice.
  [[nodiscard]] QPointF toScreen(const ContinuousIndex& position) const;
  [[nodiscard]] ContinuousIndex toIndex(const QPointF& place) const;
};

/// Which voxels the device pixels along one side of a view show. No more voxels are read than there are
/// pixels, so the cost of drawing does not depend on the size of the image.
struct Sampling {
  Sampling(const SliceFrame& frame, int side);

  /// A pixel lies between two of `voxels`.
  struct Tap {
    int first = 0;
    int second = 0;
    float weight = 0;  ///< Of the second.

    [[nodiscard]] int nearest() const { return weight < 0.5F ? first : second; }
  };
  std::vector<std::int64_t> voxels;  ///< Ascending.
  int firstPixel = 0;
  std::vector<Tap> taps;  ///< For each pixel that shows the image, from firstPixel on.
};

/// The voxels and pixels that the layers of one picture share.
struct SliceGrid {
  explicit SliceGrid(const SliceFrame& shown) : frame(shown), columns(shown, 0), rows(shown, 1) {}

  [[nodiscard]] int width() const { return static_cast<int>(columns.taps.size()); }
  [[nodiscard]] int height() const { return static_cast<int>(rows.taps.size()); }

  /// The smallest region that holds the sampled voxels. There must be some.
  [[nodiscard]] Region region() const;

  /// `value(index)` for each sampled voxel, row by row.
  template <class Value>
  [[nodiscard]] std::vector<float> sample(Value value) const {
    std::vector<float> values;
    values.reserve(rows.voxels.size() * columns.voxels.size());
    Index index;
    index[frame.plane.normal] = frame.slice;
    for (const std::int64_t row : rows.voxels) {
      index[frame.plane.axes[1]] = row;
      for (const std::int64_t column : columns.voxels) {
        index[frame.plane.axes[0]] = column;
        values.push_back(value(index));
      }
    }
    return values;
  }

  /// Spreads the result of sample() over width() × height() pixels.
  void enlarge(const std::vector<float>& samples, bool interpolated, std::vector<float>& pixels) const;

  SliceFrame frame;
  Sampling columns;
  Sampling rows;
};

}  // namespace isofront::ui
