#include "core/compute/distance.h"

#include <algorithm>
#include <stdexcept>

#include "core/compute/bit_rows.h"

namespace isofront {
namespace {

/// Extends squared distances along j or k, in place. After the last axis they become distances.
void spreadAlong(Device& device, const DeviceImage& squares, int axis, bool last) {
  constexpr std::int64_t kEntryBytes = 8, kMostStackBytes = 1 << 29;
  const Size& size = squares.geometry.size;
  const bool gpu = device.shape() == KernelShape::Gpu;
  const std::int64_t inner = axis == 1 ? size[0] : size[0] * size[1], length = size[axis];
  const std::int64_t lines = gpu ? 1 : 16;  // Side by side in an item.
  const std::int64_t bundles = (inner + lines - 1) / lines * (axis == 1 ? size[2] : 1);
  const std::int64_t stagger = gpu ? 0 : 24;  // Keeps the tops of the stacks in different cache sets.
  const std::int64_t stackBytes = lines * (length + stagger) * kEntryBytes;
  const std::int64_t room =
      std::min({kMostStackBytes, device.info().largestBufferBytes, device.info().memoryBytes / 8});
  const std::int64_t items = std::clamp<std::int64_t>(
      std::min(room / stackBytes, device.info().computeUnits * (gpu ? 2048 : 4)), 1, bundles);
  // Items in lockstep wait for the one that pops most, so where there are few they are spread thinly.
  const std::size_t group = !gpu ? 1 : items < 64 * device.info().computeUnits ? 8 : 64;
  device.kernel(
      {{"compute/envelope.cl"}, {{"LINES", std::to_string(lines)}, {"STAGGER", std::to_string(stagger)}}},
      "lowerEnvelope")(Launch::linear(items, group), squares.buffer, inner, static_cast<std::int32_t>(length),
                       bundles, static_cast<std::int32_t>(items),
                       static_cast<float>(squares.geometry.spacing[axis]), last ? 1 : 0,
                       device.allocate(items * stackBytes));
}

}  // namespace

DeviceImage distanceTransform(Device& device, const DeviceImage& mask, DistanceTo target) {
  if (mask.type != PixelType::UInt8) throw std::invalid_argument("A mask must be uint8.");
  const std::string file = "compute/row_distance.cl";
  const BitRows rows(mask.geometry.size);
  const Buffer bits = rows.pack(device, mask.buffer, target == DistanceTo::Outside);
  const Buffer neighbours = device.allocate(2 * bits.bytes());
  DeviceImage distances = allocateImage(device, mask.geometry, PixelType::Float32);
  rows.launch(device, file, "findNeighbours", false, bits, neighbours);
  rows.launch(device, file, "measureRows", true, bits, neighbours,
              static_cast<float>(mask.geometry.spacing[0]), distances.buffer);
  spreadAlong(device, distances, 1, mask.geometry.is2d());
  if (!mask.geometry.is2d()) spreadAlong(device, distances, 2, true);
  return distances;
}

}  // namespace isofront
