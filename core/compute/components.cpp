#include "core/compute/components.h"

#include <stdexcept>

#include "core/compute/bit_rows.h"
#include "core/compute/scan.h"

namespace isofront {
namespace {

/// One parent for each run, after that of node 0. Only the entries of runs that exist are touched.
Buffer allocateParents(Device& device, const BitRows& rows, const DeviceImage& mask) {
  if (mask.type != PixelType::UInt8) throw std::invalid_argument("A mask must be uint8.");
  return device.allocate((rows.runSlots() + 1) * sizeof(std::uint32_t));
}

}  // namespace

Components connectedComponents(Device& device, const DeviceImage& mask, Connectivity connectivity) {
  const std::string file = "compute/components.cl";
  const BitRows rows(mask.geometry.size);
  const Buffer parents = allocateParents(device, rows, mask);
  const Buffer bits = device.allocate(rows.words() * sizeof(std::uint32_t)),
               roots = device.allocate(bits.bytes());
  DeviceImage labels = allocateImage(device, mask.geometry, PixelType::UInt32);
  rows.launch(device, file, "findRuns", false, mask.buffer, bits, parents);
  rows.launch(device, file, "joinRuns", false, bits, connectivity == Connectivity::Corners ? 1 : 0, parents);
  rows.launch(device, file, "countRoots", false, bits, parents, roots);
  const Buffer count = exclusiveScan(device, roots, rows.words());
  rows.launch(device, file, "numberRoots", false, bits, roots, parents);
  rows.launch(device, file, "paintLabels", true, bits, parents, labels.buffer);
  return {std::move(labels), count.read<std::uint32_t>(1)[0]};
}

std::vector<std::int64_t> componentSizes(Device& device, const Components& components) {
  if (components.count == 0) return {};
  const Buffer sizes = device.allocate(components.count * sizeof(std::uint32_t));
  sizes.fill<std::uint32_t>(0);
  BitRows(components.labels.geometry.size)
      .launch(device, "compute/labels.cl", "countLabels", false, components.labels.buffer, sizes);
  const auto counts = sizes.read<std::uint32_t>(components.count);
  return {counts.begin(), counts.end()};
}

void resolveHysteresis(Device& device, const DeviceImage& classes) {
  const std::string file = "compute/hysteresis.cl";
  const BitRows rows(classes.geometry.size);
  const Buffer parents = allocateParents(device, rows, classes);
  const Buffer weak = device.allocate(rows.words() * sizeof(std::uint32_t)),
               strong = device.allocate(weak.bytes());
  rows.launch(device, file, "findWeakRuns", false, classes.buffer, weak, strong, parents);
  rows.launch(device, file, "joinWeakRuns", false, weak, strong, parents);
  rows.launch(device, file, "decideWeakRuns", false, weak, strong, parents, classes.buffer);
}

}  // namespace isofront
