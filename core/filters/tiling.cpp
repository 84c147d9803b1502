#include "core/filters/tiling.h"

#include <fmt/format.h>

#include <algorithm>

namespace isofront {
namespace {

std::int64_t piecesOf(std::int64_t whole, std::int64_t piece) {
  return (whole + piece - 1) / piece;
}

/// The smallest multiple of `step` that covers `whole` in as few pieces as `most` does.
std::int32_t evenPiece(std::int64_t whole, std::int64_t most, std::int64_t step) {
  return static_cast<std::int32_t>(piecesOf(piecesOf(whole, piecesOf(whole, most)), step) * step);
}

}  // namespace

ProgramSource filterProgram(PixelType input, const std::vector<std::string>& files) {
  ProgramSource source{{"filters/vectors.cl"},
                       {{"PIXEL", kernelTypeName(input)}, {"GAPS", input == PixelType::Float32 ? "1" : "0"}}};
  for (const std::string& file : files) source.files.push_back("filters/" + file);
  return source;
}

Tiling::Tiling(const Device& device, const Geometry& geometry, LaunchShape shape,
               const LocalFloats& localFloats)
    : gpu_(device.shape() == KernelShape::Gpu), shape_(shape) {
  const Size& size = geometry.size;
  constexpr std::int64_t kMost = INT32_MAX - (1 << 16);  // Leaves room for tiles that reach past the end.
  if (size[0] * size[1] > kMost || size[2] > kMost) {
    throw UsageError(fmt::format("A slice of {} × {} is too large to filter. Crop it to under {} pixels.",
                                 size[0], size[1], kMost));
  }
  const auto fits = [&] {
    if (localFloats) localBytes_ = std::max<std::size_t>(localFloats(shape_, tileLimit_), 1) * sizeof(float);
    return static_cast<std::int64_t>(localBytes_) <= device.info().localMemoryBytes &&
           (!gpu_ || shape_.width * shape_.height <= device.info().largestGroup);
  };
  // The limit is compiled in. On a CPU it does not follow the image, so that one program serves all sizes.
  tileLimit_ = gpu_ ? shape_.width : geometry.is2d() ? 4096 : 1024;
  while (!fits() && tileLimit_ > 16) {
    if (shape_.height > (gpu_ ? 1 : 16)) {
      shape_.height /= 2;
    } else {
      tileLimit_ /= 2;
    }
    shape_.width = std::min(shape_.width, tileLimit_);
  }

  for (int axis = 0; axis < 3; ++axis) {
    grid_.size[axis] = static_cast<std::int32_t>(size[axis]);
    grid_.perLength[axis] = static_cast<float>(1 / geometry.spacing[axis]);
  }
  grid_.tile = {shape_.width, shape_.height * shape_.rows, shape_.depth};
  if (gpu_) return;
  grid_.tile = {evenPiece(size[0], std::min(shape_.width, tileLimit_), 16),
                evenPiece(size[1], shape_.height, shape_.rows), evenPiece(size[2], shape_.depth, 1)};
}

ProgramSource Tiling::program(PixelType input, std::vector<std::string> files) const {
  files.insert(files.begin(), "tiles.cl");
  ProgramSource source = filterProgram(input, files);
  source.defines.insert({{"GROUP_X", std::to_string(gpu_ ? shape_.width : 1)},
                         {"GROUP_Y", std::to_string(gpu_ ? shape_.height : 1)},
                         {"ROWS", std::to_string(shape_.rows)},
                         {"TILE_DEPTH", std::to_string(gpu_ ? shape_.depth : 0)},
                         {"TILE_LIMIT", std::to_string(tileLimit_)}});
  return source;
}

void Tiling::launch(const FilterJob& job, double cost,
                    const std::function<void(const Launch&, const Grid&)>& launch) const {
  constexpr double kInstructionsPerUnit = 1e9;  // Some tens of milliseconds.
  constexpr std::int64_t kMostGroups = 65535;   // Along the second and third axis, on some GPUs.
  const auto tilesAlong = [&](int axis) { return piecesOf(grid_.size[axis], grid_.tile[axis]); };
  const std::int64_t units = job.device.info().computeUnits, tileRows = tilesAlong(1), layers = tilesAlong(2);
  const double rowCost = cost * grid_.size[0] * grid_.tile[1] * grid_.tile[2];
  const auto affordable =
      std::max(static_cast<std::int64_t>(kInstructionsPerUnit * static_cast<double>(units) / rowCost),
               piecesOf(4 * units, tilesAlong(0)));
  const std::int64_t rowsEach = evenPiece(tileRows, std::min(affordable, kMostGroups), 1);
  const std::int64_t layersEach = std::clamp<std::int64_t>(affordable / tileRows, 1, kMostGroups);
  const bool whole = rowsEach >= tileRows && layersEach >= layers;

  const std::array<std::size_t, 3> group = {static_cast<std::size_t>(gpu_ ? shape_.width : 1),
                                            static_cast<std::size_t>(gpu_ ? shape_.height : 1), 1};
  Grid grid = grid_;
  for (std::int64_t layer = 0; layer < layers; layer += layersEach) {
    for (std::int64_t row = 0; row < tileRows; row += rowsEach) {
      job.progress.report(static_cast<double>(layer * tileRows + row) /
                          static_cast<double>(layers * tileRows));
      grid.firstY = static_cast<std::int32_t>(row * grid.tile[1]);
      grid.firstZ = static_cast<std::int32_t>(layer * grid.tile[2]);
      launch({{tilesAlong(0) * group[0], std::min(rowsEach, tileRows - row) * group[1],
               static_cast<std::size_t>(std::min(layersEach, layers - layer))},
              group},
             grid);
      if (!whole) job.device.finish();
    }
  }
}

}  // namespace isofront
