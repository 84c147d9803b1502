#include "core/levelset/models/constraints.h"

#include <algorithm>

#include "core/compute/distance.h"

namespace isofront::levelset {
namespace {

constexpr std::size_t kStartGroup = 64;

Kernel startKernel(const Problem& problem, const std::string& name) {
  return problem.device.kernel(problem.tiling.program({"start.cl"}), name);
}

/// 1, which is KEEP_OUTSIDE, on the barrier.
Buffer uploadBarrier(const Problem& problem) {
  Mask barrier = problem.setup.barrier;
  if (barrier.empty()) return {};
  const auto voxels = problem.setup.barrier.voxels();
  std::uint8_t bits = 0;
  for (const std::uint8_t value : voxels) bits |= value;
  if (bits > KEEP_OUTSIDE) {
    barrier = Mask(problem.geometry());
    std::transform(voxels.begin(), voxels.end(), barrier.voxels().begin(),
                   [](std::uint8_t value) { return value != 0; });
  }
  return upload(problem.device, barrier.image()).buffer;
}

/// Exact out to the band, and several times quicker than two whole distance transforms.
Buffer distancesInBand(const Problem& problem, Buffer values, const Region& box) {
  const Size size = box.size();
  const bool byRow = problem.tiling.group == 1;
  const Launch launch{{byRow ? 1 : static_cast<std::size_t>(size[0]), static_cast<std::size_t>(size[1]),
                       static_cast<std::size_t>(size[2])},
                      {byRow ? 1 : kStartGroup, 1, 1}};
  const int last = size[2] > 1 ? 2 : 1;
  for (int axis = 0; axis <= last; ++axis) {
    const Buffer next = problem.device.allocate(box.voxelCount() * sizeof(float));
    startKernel(problem, "nearDistances")(launch, values, toBox(box), axis, problem.tiling.grid.spacing[axis],
                                          problem.tiling.grid.band + 0.51F, int{axis == 0}, int{axis == last},
                                          next);
    values = next;
  }
  return values;
}

}  // namespace

StartShape shapeOfStart(const Problem& problem) {
  const Mask& start = problem.setup.start;
  const Region bounds = start.empty() ? Region() : boundsOf(start);
  if (bounds.voxelCount() == 0) return {};
  const double unit = problem.tiling.unit;
  const double reach =
      problem.tiling.grid.band * unit + problem.parameters.find(setting::kMargin).value_or(0);
  const Region box = widened(bounds, reach, problem.geometry());
  const DeviceImage mask =
      upload(problem.device, start.image().withGeometry(problem.geometry()).cropped(box));
  if (!problem.parameters.isSet(setting::kMargin)) return {box, distancesInBand(problem, mask.buffer, box)};
  const DeviceImage distances = distanceTransform(problem.device, mask, DistanceTo::Inside);
  startKernel(problem, "signDistances")(Launch::linear(box.voxelCount(), kStartGroup), distances.buffer,
                                        distanceTransform(problem.device, mask, DistanceTo::Outside).buffer,
                                        box.voxelCount(), static_cast<float>(1 / unit));
  return {box, distances.buffer};
}

Buffer makeConstraints(const Problem& problem, const StartShape& shape) {
  const auto margin = problem.parameters.find(setting::kMargin);
  if (!margin) return uploadBarrier(problem);
  if (shape.distances.empty())
    throw UsageError(
        "margin limits the move from a start mask, but there is none. Give one, or leave margin out.");
  Buffer constraints = problem.device.allocate(problem.geometry().voxelCount());
  constraints.fill(std::uint8_t{KEEP_OUTSIDE});
  const Size size = shape.box.size();
  const Launch launch{{static_cast<std::size_t>(size[0]), static_cast<std::size_t>(size[1]),
                       static_cast<std::size_t>(size[2])},
                      {kStartGroup, 1, 1}};
  startKernel(problem, "limitMotion")(launch, shape.distances, toBox(shape.box),
                                      static_cast<float>(*margin / problem.tiling.unit),
                                      uploadBarrier(problem), constraints, problem.tiling.grid);
  return constraints;
}

}  // namespace isofront::levelset
