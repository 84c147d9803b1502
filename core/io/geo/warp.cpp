#include "core/io/geo/warp.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/io/files/parallel.h"
#include "core/io/geo/gdal_module.h"
#include "core/scene/tiles.h"

namespace isofront {
namespace {

using geo::Position;
using geo::PositionMap;

PositionMap betweenGrids(const SceneInfo& from, const SceneInfo& to) {
  PositionMap toMap;
  PositionMap toPixels;
  geo::namingFailure("place", from.name,
                     [&] { toMap = geo::gdalModule().pixelsToMap(from.georeference, ""); });
  geo::namingFailure("place", to.name, [&] {
    toPixels = geo::gdalModule().mapToPixels(from.georeference.crs, to.georeference);
  });
  return [toMap, toPixels](std::span<Position> positions) {
    toMap(positions);
    toPixels(positions);
  };
}

/// 9 × 9 positions from corner to corner of a window.
std::vector<Position> latticeOver(const Region& window) {
  std::vector<Position> positions;
  forEachVoxel({{}, {9, 9, 1}}, [&](const Index& node) {
    const auto along = [&](int axis) {
      return static_cast<double>(8 * window.begin[axis] + node[axis] * window.size()[axis]) / 8;
    };
    positions.push_back({along(0), along(1)});
  });
  return positions;
}

/// The pixels that a window lands on, and `margin` more.
Region landingOf(const Region& window, const PositionMap& map, std::int64_t margin) {
  std::vector<Position> positions = latticeOver(window);
  map(positions);
  Region bounds{{INT32_MAX, INT32_MAX, 0}, {INT32_MIN, INT32_MIN, 1}};
  for (const Position& at : positions) {
    if (!(std::abs(at[0]) + std::abs(at[1]) < 1e9)) continue;
    for (const int axis : {0, 1}) {
      bounds.begin[axis] =
          std::min<std::int64_t>(bounds.begin[axis], std::llround(std::floor(at[axis])) - margin);
      bounds.end[axis] = std::max<std::int64_t>(bounds.end[axis], std::llround(std::ceil(at[axis])) + margin);
    }
  }
  return bounds;
}

/// The whole pixels by which a map moves all of a grid, if that is all it does.
std::optional<Index> wholeShift(const Geometry& grid, const PositionMap& map) {
  const std::vector<Position> before = latticeOver(grid.region());
  std::vector<Position> after = before;
  map(after);
  const Position shift{std::round(after[0][0]), std::round(after[0][1])};
  for (std::size_t n = 0; n < before.size(); ++n) {
    if (!(std::hypot(after[n][0] - before[n][0] - shift[0], after[n][1] - before[n][1] - shift[1]) < 0.01))
      return {};
  }
  return Index{std::llround(shift[0]), std::llround(shift[1]), 0};
}

/// The area that a map gives the middle pixel of a grid.
double pixelArea(const Geometry& grid, const PositionMap& map) {
  const Position middle{static_cast<double>(grid.size[0]) / 2, static_cast<double>(grid.size[1]) / 2};
  std::array<Position, 3> at{middle, {middle[0] + 1, middle[1]}, {middle[0], middle[1] + 1}};
  map(at);
  return std::abs((at[1][0] - at[0][0]) * (at[2][1] - at[0][1]) -
                  (at[1][1] - at[0][1]) * (at[2][0] - at[0][0]));
}

class WarpedScene : public Scene {
 public:
  WarpedScene(ScenePointer source, SceneInfo info, PositionMap toSource, Resampling resampling)
      : Scene(std::move(info)),
        source_(std::move(source)),
        toSource_(std::move(toSource)),
        resampling_(resampling),
        shift_(wholeShift(grid(), toSource_)) {
    if (const double area = pixelArea(grid(), toSource_); area > 1) scale_ = 1 / std::sqrt(area);
  }

  void read(const Region& window, float* target, std::int64_t stride) const override {
    const auto edge = static_cast<std::int64_t>(std::max(16.0, 768 * scale_));
    const std::vector<SceneTile> parts =
        sceneTiles(sceneGrid(window.size()[0], window.size()[1]), 0, shift_ ? 0 : edge);
    forEachInParallel(std::ssize(parts), {}, [&](std::int64_t n, int, const Progress&) {
      const Region& part = parts[n].core;
      const Image values = shift_ ? source_->values(moved(moved(part, window.begin), *shift_))
                                  : warped(moved(part, window.begin));
      const std::int64_t width = part.size()[0];
      for (std::int64_t j = 0; j < part.size()[1]; ++j)
        std::copy_n(&values.voxels<float>()[j * width], width,
                    target + (part.begin[1] + j) * stride + part.begin[0]);
    });
  }

 private:
  static Region moved(const Region& region, const Index& by) {
    return {{region.begin[0] + by[0], region.begin[1] + by[1], 0},
            {region.end[0] + by[0], region.end[1] + by[1], 1}};
  }

  [[nodiscard]] Image warped(const Region& window) const {
    Image result(grid().cropped(window), PixelType::Float32);
    std::ranges::fill(result.voxels<float>(), NAN);
    const Region needed =
        landingOf(window, toSource_, 3 + std::llround(1 / scale_)).intersection(source_->grid().region());
    if (needed.voxelCount() == 0) return result;
    const auto between = [&](std::span<Position> positions) {
      const auto move = [&](const Index& by, double sign) {
        for (Position& at : positions)
          at = {at[0] + sign * static_cast<double>(by[0]), at[1] + sign * static_cast<double>(by[1])};
      };
      move(window.begin, 1);
      toSource_(positions);
      move(needed.begin, -1);
    };
    const bool nearest = resampling_ == Resampling::Nearest;
    const Image source = nearest ? source_->values(needed) : source_->power(needed);
    geo::namingFailure("warp", info().name,
                       [&] { geo::gdalModule().warp(source, result, between, scale_, resampling_); });
    if (!nearest) convertUnits(result.voxels<float>(), SarUnits::Power, info().units);
    return result;
  }

  ScenePointer source_;
  PositionMap toSource_;
  Resampling resampling_;
  std::optional<Index> shift_;
  double scale_ = 1;  ///< Pixels of this grid for each of the source's, if fewer than one.
};

}  // namespace

bool sameMapGrid(const SceneInfo& first, const SceneInfo& second) {
  if (first.grid.size != second.grid.size) return false;
  if (!first.georeference.placed() || !second.georeference.placed() ||
      first.georeference == second.georeference)
    return true;
  return wholeShift(first.grid, betweenGrids(first, second)) == Index{};
}

ScenePointer warpedOnto(ScenePointer scene, const SceneInfo& target, Resampling resampling) {
  SceneInfo info = scene->info();
  if (sameMapGrid(info, target)) return scene;
  if (!info.georeference.placed() || !target.georeference.placed()) {
    throw Error(
        fmt::format("'{}' has {} × {} pixels and '{}' has {} × {}. Without georeferencing on both, they must "
                    "have one size.",
                    info.name, info.grid.size[0], info.grid.size[1], target.name, target.grid.size[0],
                    target.grid.size[1]));
  }
  PositionMap toSource = betweenGrids(target, info);
  if (landingOf(target.grid.region(), toSource, 0).intersection(info.grid.region()).voxelCount() == 0)
    throw Error(fmt::format("'{}' and '{}' show different places: they do not overlap on the map.",
                            target.name, info.name));
  info.grid = sceneGrid(target.grid.size[0], target.grid.size[1]);
  info.georeference = target.georeference;
  return std::make_shared<WarpedScene>(std::move(scene), std::move(info), std::move(toSource), resampling);
}

ScenePointer asCoarseAs(ScenePointer scene, const SceneInfo& other) {
  // Grids of one resolution differ by up to this much between projections.
  constexpr double kAlikeAreas = 1.5;
  const SceneInfo own = scene->info();
  if (!(kAlikeAreas * pixelArea(own.grid, betweenGrids(own, other)) < 1)) return scene;
  return warpedOnto(warpedOnto(std::move(scene), other, Resampling::Average), own);
}

}  // namespace isofront
