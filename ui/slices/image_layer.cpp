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

}  // namespace

void paintImage(const Session& session, const SliceCanvas& canvas) {
  const Appearance& appearance = session.view.appearance();
  const Geometry& geometry = session.document.geometry();
  const double gain = 255 / appearance.window.width();
  const std::vector<float> levels = session.document.image().visit([&](auto voxels) {
    return canvas.grid.sample([&](const Index& index) {
      const double level = (voxels[geometry.offset(index)] - appearance.window.low) * gain;
      return static_cast<float>(level > 0 ? std::min(level, 255.0) : 0);  // No data shows as the lowest.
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

}  // namespace isofront::ui
