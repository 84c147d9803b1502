#include "core/edit/morphology.h"

#include <numeric>

#include "core/compute/components.h"
#include "core/edit/crop.h"
#include "core/filters/catalogue.h"
#include "core/image/runs.h"

namespace isofront {
namespace {

/// The components of a crop's mask, on the host.
struct Islands {
  Islands(Device& device, const Mask& mask) {
    Components found = connectedComponents(device, upload(device, mask.image()), Connectivity::Faces);
    sizes = componentSizes(device, found);
    sizes.insert(sizes.begin(), 0);
    image = download(std::move(found.labels));
  }
  [[nodiscard]] std::span<const std::uint32_t> numbers() const { return image.voxels<std::uint32_t>(); }

  Image image;
  std::vector<std::int64_t> sizes;  ///< By number. 0 is the outside, and has none.
};

}  // namespace

SparseMask withMargin(Device& device, const SparseMask& voxels, double margin) {
  if (voxels.insideCount() == 0) return voxels;
  const edit::Crop crop(voxels, std::max(margin, 0.0));
  const bool grow = margin > 0;
  const Image distances =
      edit::distancesOf(device, crop.mask, grow ? DistanceTo::Inside : DistanceTo::Outside);
  const auto limit = static_cast<float>(std::abs(margin) * 1.0001);  // Whole voxels, despite rounding.
  return crop.where(distances.voxels<float>(), [=](float distance) { return (distance <= limit) == grow; });
}

SparseMask smoothed(Device& device, const SparseMask& voxels, double sigma) {
  if (voxels.insideCount() == 0 || sigma == 0) return voxels;
  const edit::Crop crop(voxels, 3 * sigma);
  const Image blurred = download(applyFilter(device, upload(device, crop.mask.image()),
                                             {"gaussian", Parameters().set(filter_setting::kSigma, sigma)}));
  return crop.where(blurred.voxels<float>(), [](float share) { return share > 0.5F; });
}

SparseMask withoutHoles(Device& device, const SparseMask& voxels) {
  if (voxels.insideCount() == 0) return voxels;
  edit::Crop crop(voxels, 0);
  Region box = crop.box;
  for (int axis = 0; axis < 3; ++axis) {
    if (voxels.bounds().size()[axis] > 1) continue;
    box.begin[axis] = voxels.bounds().begin[axis];
    box.end[axis] = voxels.bounds().end[axis];
  }
  if (box != crop.box) crop.mask = voxels.toMask(crop.box = box);
  for (std::uint8_t& value : crop.mask.voxels()) value ^= 1;
  const Islands spaces(device, crop.mask);
  std::vector<std::uint8_t> filled(spaces.sizes.size(), 1);
  for (int axis = 0; axis < 3; ++axis) {
    if (box.size()[axis] == 1) continue;
    for (const std::int64_t side : {box.begin[axis], box.end[axis] - 1}) {
      forEachVoxel(sliceOf(box, axis, side),
                   [&](const Index& voxel) { filled[spaces.numbers()[offsetIn(crop.box, voxel)]] = 0; });
    }
  }
  filled[0] = 1;  // The set itself.
  return crop.where(spaces.numbers(), [&](std::uint32_t number) { return filled[number]; });
}

std::vector<SparseMask> largestIslands(Device& device, const SparseMask& voxels, std::int64_t leastVoxels,
                                       std::size_t most) {
  if (voxels.insideCount() == 0) return {};
  const edit::Crop crop(voxels, 0);
  const Islands islands(device, crop.mask);
  std::vector<std::uint32_t> order(islands.sizes.size() - 1);
  std::ranges::iota(order, 1);
  std::erase_if(order, [&](std::uint32_t number) { return islands.sizes[number] < leastVoxels; });
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::uint32_t number) { return islands.sizes[number]; });
  order.resize(std::min(order.size(), most));

  std::vector<SparseMask::Builder> builders(order.size(), SparseMask::Builder(crop.grid));
  std::vector<SparseMask::Builder*> byNumber(islands.sizes.size());
  for (std::size_t place = 0; place < order.size(); ++place) byNumber[order[place]] = &builders[place];
  forEachValueRun(crop.box, islands.numbers().data(),
                  [&](const Index& first, std::int64_t length, std::uint32_t number) {
                    if (byNumber[number]) byNumber[number]->addRun(first, length);
                  });
  std::vector<SparseMask> parts(builders.size());
  std::ranges::transform(builders, parts.begin(), &SparseMask::Builder::finish);
  return parts;
}

SparseMask withoutSmallIslands(Device& device, const SparseMask& voxels, std::int64_t leastVoxels) {
  if (voxels.insideCount() == 0) return voxels;
  const edit::Crop crop(voxels, 0);
  const Islands islands(device, crop.mask);
  return crop.where(islands.numbers(), [&](std::uint32_t number) {
    return number != 0 && islands.sizes[number] >= leastVoxels;
  });
}

SparseMask islandAt(Device& device, const SparseMask& voxels, const Index& voxel) {
  if (!voxels.inside(voxel)) return SparseMask(voxels.geometry());
  const edit::Crop crop(voxels, 0);
  const Islands islands(device, crop.mask);
  const std::uint32_t wanted = islands.numbers()[offsetIn(crop.box, voxel)];
  return crop.where(islands.numbers(), [wanted](std::uint32_t number) { return number == wanted; });
}

}  // namespace isofront
