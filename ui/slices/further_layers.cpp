#include <cmath>

#include "ui/common/colour_maps.h"
#include "ui/slices/layers.h"

namespace isofront::ui {
namespace {

/// The value of an image at a position of its grid. NaN beyond it.
template <class Voxels>
double valueBetween(const Voxels& voxels, const Size& size, const ContinuousIndex& position,
                    bool interpolated) {
  std::int64_t offset = 0;
  std::int64_t stride = 1;
  std::array<std::int64_t, 3> step{};
  std::array<double, 3> weight{};
  for (int axis = 0; axis < 3; ++axis) {
    const auto last = static_cast<double>(size[axis] - 1);
    if (!(position[axis] >= -0.5 && position[axis] <= last + 0.5)) return NAN;
    const double within = std::clamp(position[axis], 0.0, last);
    const auto low = static_cast<std::int64_t>(within + (interpolated ? 1e-4 : 0.5));
    weight[axis] = within - static_cast<double>(low);
    step[axis] = interpolated && weight[axis] > 1e-4 ? stride : 0;
    offset += low * stride;
    stride *= size[axis];
  }
  const auto mix = [&](int axis, std::int64_t first, auto at) {
    const double near = at(first);
    return step[axis] == 0 ? near : near + weight[axis] * (at(first + step[axis]) - near);
  };
  const auto voxel = [&](std::int64_t at) { return static_cast<double>(voxels[at]); };
  const auto row = [&](std::int64_t at) { return mix(0, at, voxel); };
  return mix(2, offset, [&](std::int64_t at) { return mix(1, at, row); });
}

/// Places in the colour table for the voxels that a view shows, and NaN where the layer has no data.
std::vector<float> layerLevels(const Image& image, const Layer& layer, const SliceGrid& grid,
                               bool interpolated) {
  const Geometry& own = image.geometry();
  const auto there = [&](const Index& index) {
    return own.toIndex(grid.frame.geometry.toPoint(toContinuous(index)));
  };
  const ContinuousIndex start = there({});
  const std::array steps{there({1, 0, 0}), there({0, 1, 0}), there({0, 0, 1})};
  const double gain = 255 / layer.look.window.width();
  return image.visit([&](auto voxels) {
    return grid.sample([&](const Index& index) {
      ContinuousIndex position = start;
      for (int axis = 0; axis < 3; ++axis) {
        for (int row = 0; row < 3; ++row)
          position[row] += (steps[axis][row] - start[row]) * static_cast<double>(index[axis]);
      }
      // Another slice's speed or edges stand in until the right ones arrive, so scrolling does not flicker.
      if (!layer.scan) position[grid.frame.plane.normal] = 0;
      const double value = valueBetween(voxels, own.size, position, interpolated);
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
