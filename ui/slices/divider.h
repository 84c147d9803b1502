#pragma once

// The divider between a view's before and after. Its `split` is a share of the view's width.

#include <QPainter>
#include <algorithm>

#include "ui/slices/layers.h"

namespace isofront::ui {

inline bool gripsDivider(double split, double x, double width) {
  constexpr double kGripPixels = 7;
  return std::abs(x - split * width) <= kGripPixels;
}

/// Where a drag to `x` puts it.
inline double dividerSplit(double x, double width) {
  return std::clamp(x / width, 0.02, 0.98);
}

/// The first of the grid's columns that lies to its right.
inline int dividerColumn(double split, const SliceGrid& grid) {
  return std::clamp(qRound(split * grid.frame.size.width() * grid.frame.pixelRatio) - grid.columns.firstPixel,
                    0, grid.width());
}

void drawDividerAt(double split, const SliceFrame& frame, QPainter& painter);

/// Paints an image that lies on the open one's grid, from a column on.
void paintVoxels(const Image& image, const Appearance& appearance, const SliceCanvas& canvas,
                 int firstColumn);

}  // namespace isofront::ui
