#include <cmath>

#include "core/image/sampling.h"
#include "ui/common/colour_maps.h"
#include "ui/slices/layers.h"

namespace isofront::ui {
namespace {

/// Places in the colour table for the voxels that a view shows, and NaN where the layer has no data.
std::vector<float> layerLevels(const Image& image, const Layer& layer, const SliceGrid& grid,
                               bool interpolated) {
  const Geometry& own = image.geometry();
  const GridMap there(grid.frame.geometry, own);
  const double snap = interpolated ? 1e-4 : kToNearestVoxel;
  const double gain = 255 / layer.look.window.width();
  return image.visit([&](auto voxels) {
    return grid.sample([&](const Index& index) {
      ContinuousIndex position = there(index);
      // Another slice's speed or edges stand in until the right ones arrive, so scrolling does not flicker.
      if (!layer.scan) position[grid.frame.plane.normal] = 0;
      const double value = valueBetween(voxels, own.size, position, snap);
      return std::isnan(value) ? NAN : levelOf(value, layer.look.window.low, gain);
    });
  });
}

}  // namespace

void paintLayers(const Session& session, const SliceCanvas& canvas) {
  constexpr double kFadingLevels = 64;
  const bool interpolated = session.view.appearance().interpolated;
  for (const Layer& layer : session.layers.all()) {
    const Image image = session.layers.shownImage(layer, canvas.grid.frame.plane.normal);
    if (!layer.look.visible || image.empty()) continue;
    canvas.grid.enlarge(layerLevels(image, layer, canvas.grid, interpolated), interpolated, canvas.scratch);
    const std::array<QRgb, 256> colours = colourTable(layer.look.colourMap);
    std::array<unsigned, 256> shares{};
    for (int level = 0; level < 256; ++level) {
      const double fading = layer.look.fadesLow ? std::min(level / kFadingLevels, 1.0) : 1;
      shares[level] = static_cast<unsigned>(256 * layer.look.opacity * fading);
    }
    const int width = canvas.grid.width();
    for (int y = 0; y < canvas.grid.height(); ++y) {
      const float* row = canvas.scratch.data() + y * width;
      QRgb* line = canvas.line(y);
      for (int x = 0; x < width; ++x) {
        if (std::isnan(row[x])) continue;
        const auto level = static_cast<std::uint8_t>(row[x] + 0.499F);
        line[x] = blend(line[x], colours[level], shares[level]);
      }
    }
  }
}

}  // namespace isofront::ui
