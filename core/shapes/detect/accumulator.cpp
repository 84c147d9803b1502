#include "core/shapes/detect/accumulator.h"

#include <algorithm>

#include "core/shapes/detect/edges.h"

namespace isofront::shapes {

Accumulator::Accumulator(Device& device, const Size& cells, bool wraps)
    : size(packed(cells)), votes(device.allocate(cells[0] * cells[1] * cells[2] * sizeof(std::uint32_t))) {
  size[3] = wraps;
  votes.fill(0);
}

std::vector<Float4> Accumulator::peaks(Device& device, double weakest, std::size_t most) const {
  const bool gpu = device.shape() == KernelShape::Gpu;
  const auto extent = [&](int axis) { return static_cast<std::size_t>(size[axis]); };
  const Launch launch{{gpu ? extent(0) : 1, extent(1), extent(2)}, {gpu ? 64U : 1U, 1, 1}};
  const Buffer strengths = device.allocate(votes.bytes()), counter = device.allocate(sizeof(std::uint32_t));
  const auto atLeast = [](double value) { return static_cast<std::uint32_t>(std::max(value, 1.0)); };
  detectKernel(device, "sumNeighbours")(launch, size, votes, atLeast(weakest / 8), strengths);
  std::vector<Float4> found;
  for (std::uint32_t capacity = 1 << 16; capacity > 0;) {
    const Buffer list = device.allocate(capacity * sizeof(Float4));
    counter.fill(0);
    detectKernel(device, "listPeaks")(launch, size, votes, strengths, atLeast(weakest), capacity, counter,
                                      list);
    const std::uint32_t count = counter.read<std::uint32_t>(1)[0];
    if (count > 0 && count <= capacity) found = list.read<Float4>(count);
    capacity = count > capacity ? count : 0;
  }
  std::ranges::sort(found,
                    [](const Float4& a, const Float4& b) { return a[3] != b[3] ? a[3] > b[3] : a < b; });
  found.resize(std::min(found.size(), most));
  return found;
}

std::vector<double> levelsBetween(double low, double high, double ratio) {
  const int count = std::max(static_cast<int>(std::ceil(std::log(high / low) / std::log(ratio))), 1);
  std::vector<double> levels(count);
  for (int level = 0; level < count; ++level)
    levels[level] = low * std::pow(high / low, (level + 0.5) / count);
  return levels;
}

}  // namespace isofront::shapes
