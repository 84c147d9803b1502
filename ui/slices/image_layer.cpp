#include <algorithm>
#include <cmath>

#include "ui/common/colour_maps.h"
#include "ui/slices/divider.h"
#include "ui/slices/layers.h"

namespace isofront::ui {
namespace {

/// A preview of another slice stands in until the right one arrives, so that scrolling does not flicker.
std::vector<float> samplePreview(const Filtered& preview, const IntensityRange& window,
                                 const SliceGrid& grid) {
  const Geometry& geometry = preview.scan.image.geometry();
  const double gain = 255 / window.width();
  return preview.scan.image.visit([&](auto voxels) {
    return grid.sample([&](Index index) {
      for (int axis = 0; axis < 3; ++axis) index[axis] -= preview.region.begin[axis];
      if (geometry.size[grid.frame.plane.normal] == 1) index[grid.frame.plane.normal] = 0;
      for (int axis = 0; axis < 3; ++axis) {
        if (index[axis] < 0 || index[axis] >= geometry.size[axis]) return 0.0F;
      }
      return levelOf(voxels[geometry.offset(index)], window.low, gain);
    });
  });
}

}  // namespace

void paintImage(const Session& session, const SliceCanvas& canvas) {
  paintVoxels(session.document.image(), session.view.appearance(), canvas, 0);
}

void paintVoxels(const Image& image, const Appearance& appearance, const SliceCanvas& canvas,
                 int firstColumn) {
  const Geometry& geometry = image.geometry();
  const double gain = 255 / appearance.window.width();
  const std::vector<float> levels = image.visit([&](auto voxels) {
    return canvas.grid.sample([&](const Index& index) {
      return levelOf(voxels[geometry.offset(index)], appearance.window.low, gain);
    });
  });
  canvas.grid.enlarge(levels, appearance.interpolated, canvas.scratch);

  const std::array<QRgb, 256> table = colourTable(appearance.colourMap);
  const int width = canvas.grid.width();
  for (int y = 0; y < canvas.grid.height(); ++y) {
    const float* row = canvas.scratch.data() + y * width;
    std::transform(row + firstColumn, row + width, canvas.line(y) + firstColumn,
                   [&](float level) { return table[static_cast<std::uint8_t>(level + 0.499F)]; });
  }
}

void paintFiltered(const Session& session, const SliceCanvas& canvas) {
  const Filtering& filtering = session.filtering;
  const SliceFrame& frame = canvas.grid.frame;
  const auto preview = filtering.preview(frame.plane.normal);
  if (!filtering.shown() || !preview) return;
  const Appearance& appearance = session.view.appearance();
  canvas.grid.enlarge(samplePreview(*preview, preview->window.value_or(appearance.window), canvas.grid),
                      appearance.interpolated, canvas.scratch);

  const std::array<QRgb, 256> table = colourTable(appearance.colourMap);
  const int width = canvas.grid.width();
  const int first = filtering.splitting() ? dividerColumn(filtering.view().split, canvas.grid) : 0;
  const auto share = static_cast<unsigned>(256 * (filtering.splitting() ? 1 : filtering.view().opacity));
  for (int y = 0; y < canvas.grid.height(); ++y) {
    const float* row = canvas.scratch.data() + y * width;
    QRgb* line = canvas.line(y);
    for (int x = first; x < width; ++x)
      line[x] = blend(line[x], table[static_cast<std::uint8_t>(row[x] + 0.499F)], share);
  }
}

}  // namespace isofront::ui
