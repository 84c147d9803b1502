#include "ui/surface/surface_builder.h"

#include <vtkPolyData.h>

#include "core/image/regions.h"

namespace isofront::ui {
namespace {

/// A set of voxels as a field with a smooth zero level: blurred, but with every voxel kept on its own side.
void softenedField(const SparseMask& voxels, const Region& region, std::span<std::int8_t> field) {
  const Region wider = grown(region, 1);
  const Size size = wider.size();
  std::vector<std::uint8_t> inside(wider.voxelCount());
  voxels.stamp<std::uint8_t>(wider, inside, 1);
  std::vector<std::uint8_t> sums = inside;  // Weights 1, 2, 1 along each axis: 0 to 64.
  std::vector<std::uint8_t> next(sums.size());
  for (const std::int64_t step : {std::int64_t{1}, size[0], size[0] * size[1]}) {
    const std::uint8_t* from = sums.data();
    std::uint8_t* to = next.data();
    for (std::int64_t at = step, end = std::ssize(sums) - step; at < end; ++at) {
      to[at] = from[at - step] + 2 * from[at] + from[at + step];
    }
    sums.swap(next);
  }
  std::int8_t* target = field.data();
  forEachVoxel({{1, 1, 1}, {2, size[1] - 1, size[2] - 1}}, [&](const Index& row) {
    const std::int64_t first = 1 + size[0] * (row[1] + size[1] * row[2]);
    for (std::int64_t at = first; at < first + size[0] - 2; ++at) {
      constexpr int kClearance = 8;
      const int value = 96 - 3 * sums[at];
      *target++ =
          static_cast<std::int8_t>(inside[at] ? std::min(value, -kClearance) : std::max(value, kClearance));
    }
  });
}

}  // namespace

SurfaceBuilder::SurfaceBuilder(const Geometry& geometry, std::int64_t stride)
    : geometry_(geometry), stride_(stride), front_(geometry), frontMesher_(geometry, stride) {}

Surfaces SurfaceBuilder::build(const FrontSnapshot* front, const LabelSet& labels) {
  Surfaces surfaces;
  if (front) surfaces[kFrontSurface] = frontSurface(*front);
  std::erase_if(labels_, [&](const auto& entry) { return !labels.find(entry.first); });
  for (const Label& label : labels.labels()) {
    if (label.style.visible && label.voxels.insideCount() > 0)
      surfaces[label.style.value] = labelSurface(label);
  }
  std::erase_if(surfaces, [](const auto& entry) { return entry.second->GetNumberOfPolys() == 0; });
  std::array<double, 6> bounds{};  // VTK keeps them. Its mapper would work them out on the GUI thread.
  for (const auto& entry : surfaces) entry.second->GetCellsBounds(bounds.data());
  return surfaces;
}

vtkSmartPointer<vtkPolyData> SurfaceBuilder::frontSurface(const FrontSnapshot& front) {
  for (std::size_t block = 0; block < front.blocks().size(); ++block) {
    if (front.blocks()[block] != front_.blocks()[block]) frontMesher_.invalidate(front.blockRegion(block));
  }
  front_ = front;
  return frontMesher_.surface([&](const Region& region, auto values) { front.copy(region, values); });
}

vtkSmartPointer<vtkPolyData> SurfaceBuilder::labelSurface(const Label& label) {
  LabelSurface& known =
      labels_.try_emplace(label.style.value, LabelSurface{SparseMask(geometry_), {geometry_, stride_}})
          .first->second;
  for (const Region& region : label.voxels.changedRegions(known.voxels)) known.mesher.invalidate(region);
  known.voxels = label.voxels;
  return known.mesher.surface(
      [&](const Region& region, auto values) { softenedField(label.voxels, region, values); });
}

}  // namespace isofront::ui
