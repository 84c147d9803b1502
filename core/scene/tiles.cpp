#include "core/scene/tiles.h"

#include <algorithm>

namespace isofront {
namespace {

/// The begin and end of each window along one axis.
std::vector<std::array<std::int64_t, 2>> spreadSpans(std::int64_t length, std::int64_t edge,
                                                     std::int64_t most) {
  std::vector<std::array<std::int64_t, 2>> spans;
  if (length <= edge * most) {
    for (std::int64_t at = 0; at < length; at += edge) spans.push_back({at, std::min(at + edge, length)});
  } else {
    for (std::int64_t n = 0; n < most; ++n) {
      const std::int64_t at = (2 * n + 1) * length / (2 * most) - edge / 2;
      spans.push_back({at, at + edge});
    }
  }
  return spans;
}

}  // namespace

std::vector<SceneTile> sceneTiles(const Geometry& grid, std::int64_t halo, std::int64_t edge,
                                  std::int64_t pixels) {
  // A strip is never so flat that its halo outweighs it.
  const std::int64_t fewestRows = std::max<std::int64_t>(4 * halo, 1);
  const std::int64_t height = edge > 0 ? edge : std::max(pixels / grid.size[0], fewestRows);
  const std::int64_t width =
      edge > 0 ? edge : std::max(2 * pixels / std::min(height, grid.size[1]), fewestRows);
  std::vector<SceneTile> tiles;
  for (std::int64_t j = 0; j < grid.size[1]; j += height) {
    for (std::int64_t i = 0; i < grid.size[0]; i += width) {
      const Region core{{i, j, 0}, {i + width, j + height, 1}};
      const Region padded{{i - halo, j - halo, 0}, {i + width + halo, j + height + halo, 1}};
      tiles.push_back({core.intersection(grid.region()), padded.intersection(grid.region())});
    }
  }
  return tiles;
}

std::vector<Region> sampleWindows(const Geometry& grid, std::int64_t edge, std::int64_t across) {
  std::vector<Region> windows;
  for (const auto& rows : spreadSpans(grid.size[1], edge, across)) {
    for (const auto& columns : spreadSpans(grid.size[0], edge, across))
      windows.push_back({{columns[0], rows[0], 0}, {columns[1], rows[1], 1}});
  }
  return windows;
}

}  // namespace isofront
