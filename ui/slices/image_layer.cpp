#include <algorithm>
#include <cmath>

#include "ui/slices/layers.h"

namespace isofront::ui {
namespace {

std::vector<QRgb> stopsOf(ColourMap map) {
  switch (map) {
    case ColourMap::Inverted:
      return {0xffffff, 0x000000};
    case ColourMap::Hot:
      return {0x000000, 0xe00000, 0xffd000, 0xffffff};
    case ColourMap::Viridis:
      return {0x440154, 0x3b528b, 0x21918c, 0x5ec962, 0xfde725};
    case ColourMap::Grey:
      break;
  }
  return {0x000000, 0xffffff};
}

std::array<QRgb, 256> colourTable(ColourMap map) {
  const std::vector<QRgb> stops = stopsOf(map);
  std::array<QRgb, 256> table{};
  for (std::size_t level = 0; level < table.size(); ++level) {
    const std::size_t place = (level * (stops.size() - 1) * 256 + 254) / 255;
    table[level] = blend(stops[place / 256], stops[std::min(place / 256 + 1, stops.size() - 1)], place % 256);
  }
  return table;
}

/// The place of a value in the colour table. No data shows as the lowest.
float levelOf(double value, double low, double gain) {
  const double level = (value - low) * gain;
  return static_cast<float>(level > 0 ? std::min(level, 255.0) : 0);
}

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
  const Appearance& appearance = session.view.appearance();
  const Geometry& geometry = session.document.geometry();
  const double gain = 255 / appearance.window.width();
  const std::vector<float> levels = session.document.image().visit([&](auto voxels) {
    return canvas.grid.sample([&](const Index& index) {
      return levelOf(voxels[geometry.offset(index)], appearance.window.low, gain);
    });
  });
  canvas.grid.enlarge(levels, appearance.interpolated, canvas.scratch);

  const std::array<QRgb, 256> table = colourTable(appearance.colourMap);
  const int width = canvas.grid.width();
  for (int y = 0; y < canvas.grid.height(); ++y) {
    const float* row = canvas.scratch.data() + y * width;
    std::transform(row, row + width, canvas.line(y),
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
  const int divider = qRound(filtering.view().split * frame.size.width() * frame.pixelRatio);
  const int first = filtering.splitting() ? std::max(0, divider - canvas.grid.columns.firstPixel) : 0;
  const auto share = static_cast<unsigned>(256 * (filtering.splitting() ? 1 : filtering.view().opacity));
  for (int y = 0; y < canvas.grid.height(); ++y) {
    const float* row = canvas.scratch.data() + y * width;
    QRgb* line = canvas.line(y);
    for (int x = first; x < width; ++x)
      line[x] = blend(line[x], table[static_cast<std::uint8_t>(row[x] + 0.499F)], share);
  }
}

}  // namespace isofront::ui
