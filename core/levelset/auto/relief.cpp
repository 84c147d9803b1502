#include "core/levelset/auto/relief.h"

#include <algorithm>
#include <cmath>

#include "core/compute/components.h"
#include "core/compute/distance.h"
#include "core/levelset/auto/rays.h"

namespace isofront::levelset {
namespace {

/// Bounds the time and the memory that the host spends on lobes. A head at 1 mm still has a cell a voxel.
constexpr std::int64_t kMostCells = 8'000'000;
constexpr std::size_t kRowGroup = 32;

Launch overVoxels(const Size& size) {
  return {{static_cast<std::size_t>(size[0]), static_cast<std::size_t>(size[1]),
           static_cast<std::size_t>(size[2])},
          {kRowGroup, 1, 1}};
}

/// Thins the finest axis until the cells are few enough.
Size strideFor(const Geometry& crop) {
  Size stride{1, 1, 1};
  while (crop.voxelCount() > kMostCells * stride[0] * stride[1] * stride[2]) {
    const auto cell = [&](int axis) {
      return stride[axis] < crop.size[axis] ? crop.spacing[axis] * static_cast<double>(stride[axis])
                                            : HUGE_VAL;
    };
    ++stride[std::min({0, 1, 2}, [&](int one, int other) { return cell(one) < cell(other); })];
  }
  return stride;
}

}  // namespace

Relief::Relief(const Problem& problem, const Appearance& appearance, const std::vector<Seed>& seeds,
               const Region& crop)
    : problem_(problem), crop_(crop), grid_(problem.geometry().cropped(crop)) {
  Device& device = problem.device;
  Region wide = crop;
  blurred_ = blurredCrop(problem, wide, appearance.sigma);
  const Size stride = strideFor(grid_);
  for (int axis = 0; axis < 3; ++axis) {
    const std::int64_t rim = grid_.size[axis] > 1 ? 1 : 0;
    grid_.size[axis] = (grid_.size[axis] + stride[axis] - 1) / stride[axis] + 2 * rim;
    grid_.spacing[axis] *= static_cast<double>(stride[axis]);
    layout_.crop[axis] = static_cast<std::int32_t>(crop.size()[axis]);
    layout_.cells[axis] = static_cast<std::int32_t>(grid_.size[axis]);
    layout_.stride[axis] = static_cast<std::int32_t>(stride[axis]);
    layout_.rim[axis] = static_cast<std::int32_t>(rim);
    layout_.blurred[axis] = static_cast<std::int32_t>(wide.size()[axis]);
    layout_.corner[axis] = static_cast<std::int32_t>(crop.begin[axis] - wide.begin[axis]);
  }
  layout_.lower = static_cast<float>(appearance.lower);
  layout_.typical = static_cast<float>(appearance.typical);
  layout_.upper = static_cast<float>(appearance.upper);
  layout_.perCell = static_cast<float>(1 / grid_.finestSpacing());

  const Mask& barrier = problem.setup.barrier;
  const Buffer barred = barrier.empty() ? Buffer() : upload(device, barrier.image().cropped(crop)).buffer;
  gaps_ = allocateImage(device, grid_, PixelType::UInt8);
  kernel("markGaps")(overVoxels(grid_.size), blurred_.buffer, barred, layout_, gaps_.buffer);
  const DeviceImage mask = withoutHoles(appearance.radius);
  stamp(mask, seeds, appearance.strays);
  depths_ = distanceTransform(device, mask, DistanceTo::Outside);
  const DeviceImage spots = allocateImage(device, grid_, PixelType::UInt32);
  kernel("raiseRelief")(overVoxels(grid_.size), blurred_.buffer, depths_.buffer, gaps_.buffer, layout_,
                        spots.buffer);
  spots_ = download(spots);
}

Kernel Relief::kernel(const std::string& name) const {
  return problem_.device.kernel({{"levelset/auto_relief.cl"},
                                 {{"HEIGHT_STEPS", std::to_string(Spot::kHeightSteps)},
                                  {"TONE_STEPS", std::to_string(Spot::kToneSteps)}}},
                                name);
}

/// A hole is a gap well smaller than the structure is thick.
/// The rim joins all gaps that reach the crop's sides into the first component, which is never a hole.
DeviceImage Relief::withoutHoles(double radius) const {
  Device& device = problem_.device;
  const Components gaps = connectedComponents(device, gaps_, Connectivity::Faces);
  const double largest = 2 * std::pow(radius, grid_.is2d() ? 2 : 3) / grid_.voxelVolume();
  std::vector<std::uint8_t> filled = {1};
  for (const std::int64_t size : componentSizes(device, gaps))
    filled.push_back(filled.size() > 1 && static_cast<double>(size) < largest ? 1 : 0);
  DeviceImage mask = allocateImage(device, grid_, PixelType::UInt8);
  kernel("fillHoles")(overVoxels(grid_.size), gaps.labels.buffer, device.upload(filled), layout_,
                      mask.buffer);
  return mask;
}

/// Adds each seed's cell to the mask, and the whole ball of a seed that the window does not hold.
void Relief::stamp(const DeviceImage& mask, const std::vector<Seed>& seeds,
                   const std::vector<Seed>& strays) const {
  std::vector<std::int32_t> offsets = offsetsOf(seeds);
  const Geometry& geometry = problem_.geometry();
  for (const Seed& seed : strays) {
    const VoxelBall ball{geometry, seed.centre, radiusOf(seed, geometry)};
    forEachVoxel(ball.bounds().intersection(crop_), [&](const Index& voxel) {
      if (ball.holds(voxel)) offsets.push_back(static_cast<std::int32_t>(grid_.offset(cellOf(voxel))));
    });
  }
  std::ranges::sort(offsets);
  offsets.erase(std::unique(offsets.begin(), offsets.end()), offsets.end());
  kernel("stampCells")(Launch::linear(offsets.size(), kRowGroup), problem_.device.upload(offsets),
                       static_cast<std::int32_t>(offsets.size()), mask.buffer);
}

std::span<const Spot> Relief::spots() const {
  return {reinterpret_cast<const Spot*>(spots_.bytes().data()), static_cast<std::size_t>(grid_.voxelCount())};
}

Index Relief::cellOf(const Index& voxel) const {
  Index cell;
  for (int axis = 0; axis < 3; ++axis)
    cell[axis] = (voxel[axis] - crop_.begin[axis]) / layout_.stride[axis] + layout_.rim[axis];
  return cell;
}

Index Relief::voxelOf(const Index& cell) const {
  Index voxel;
  for (int axis = 0; axis < 3; ++axis)
    voxel[axis] = (cell[axis] - layout_.rim[axis]) * layout_.stride[axis] + crop_.begin[axis];
  return voxel;
}

std::vector<std::int32_t> Relief::offsetsOf(const std::vector<Seed>& seeds) const {
  std::vector<std::int32_t> offsets;
  for (const Seed& seed : seeds) {
    if (crop_.contains(seed.centre))
      offsets.push_back(static_cast<std::int32_t>(grid_.offset(cellOf(seed.centre))));
  }
  return offsets;
}

DeviceImage Relief::speed(const std::vector<std::uint8_t>& kept) const {
  Device& device = problem_.device;
  DeviceImage speeds = allocateImage(device, problem_.geometry().cropped(crop_), PixelType::Float32);
  kernel("makeSpeed")(overVoxels(crop_.size()), blurred_.buffer, gaps_.buffer, depths_.buffer,
                      device.upload(kept), layout_, speeds.buffer);
  return speeds;
}

}  // namespace isofront::levelset
