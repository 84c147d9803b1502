#include "core/levelset/engine/imprint.h"

#include <algorithm>
#include <cmath>

namespace isofront::levelset {
namespace {

/// Tiles deep inside hold a slot only until their batch is surveyed.
constexpr std::size_t kImprintsPerBatch = 1 << 14;
constexpr int kNoBall = -1;

Region reachOf(const Grid& grid, const Ball& ball) {
  Region voxels;
  for (int axis = 0; axis < 3; ++axis) {
    const double reach = (ball.radius + grid.band) / grid.spacing[axis];
    voxels.begin[axis] = static_cast<std::int64_t>(std::max(0.0, std::ceil(ball.centre[axis] - reach)));
    voxels.end[axis] = static_cast<std::int64_t>(
        std::min<double>(grid.size[axis], std::floor(ball.centre[axis] + reach) + 1));
  }
  return voxels;
}

}  // namespace

void imprint(Field& field, Stepper& stepper, const std::vector<Ball>& balls, const StartShape& shape) {
  const Tiling& tiling = field.tiling();
  std::vector<std::pair<int, int>> touches;
  const auto touch = [&](const Region& voxels, int ball) {
    forEachVoxel(tiling.tilesOf(voxels),
                 [&](const Index& tile) { touches.emplace_back(tiling.tileAt(tile), ball); });
  };
  touch(shape.box, kNoBall);
  for (std::size_t ball = 0; ball < balls.size(); ++ball)
    touch(reachOf(tiling.grid, balls[ball]), static_cast<int>(ball));
  std::ranges::sort(touches);

  std::vector<Imprint> imprints;
  std::vector<Ball> ballsByTile;
  for (const auto& [tile, ball] : touches) {
    if (imprints.empty() || imprints.back().tile != tile)
      imprints.push_back({tile, static_cast<int>(ballsByTile.size())});
    if (ball != kNoBall) ballsByTile.push_back(balls[ball]);
    imprints.back().ballEnd = static_cast<int>(ballsByTile.size());
  }

  Device& device = field.device();
  const Kernel kernel = device.kernel(tiling.program({"imprint.cl"}), "imprint");
  const Buffer imprintBuffer = device.upload(imprints);
  const Buffer ballBuffer = device.upload(ballsByTile);
  for (std::size_t first = 0; first < imprints.size(); first += kImprintsPerBatch) {
    const std::size_t count = std::min(kImprintsPerBatch, imprints.size() - first);
    if (first > 0) field.fetch();
    field.reserve(static_cast<std::int64_t>(count));
    field.launch(kernel, Launch::linear(count * tiling.group, tiling.group), imprintBuffer,
                 static_cast<int>(first), ballBuffer, shape.distances, toBox(shape.box), field.labels);
    stepper.surveyImprints();
  }
  stepper.wakeFront();
}

}  // namespace isofront::levelset
