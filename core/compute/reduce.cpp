#include "core/compute/reduce.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace isofront {
namespace {

/// How an image is divided among work-groups.
struct Partition {
  ProgramSource source;
  Launch launch;
  std::size_t groups;
  std::int32_t span;
};

Partition partition(const Device& device, const DeviceImage& image, std::int64_t span) {
  const std::size_t group = device.shape() == KernelShape::Gpu ? 128 : 1;
  const auto groups = static_cast<std::size_t>((image.geometry.voxelCount() + span - 1) / span);
  return {{{"compute/reduce.cl"}, {{"PIXEL", kernelTypeName(image.type)}, {"GROUP", std::to_string(group)}}},
          Launch::linear(groups * group, group),
          groups,
          static_cast<std::int32_t>(span)};
}

}  // namespace

Summary summarise(Device& device, const DeviceImage& image) {
  struct Moments {
    float count, mean, squares, minimum, maximum;
  };
  // Short spans keep the float32 sums of a lane accurate.
  const Partition parts = partition(device, image, device.shape() == KernelShape::Gpu ? 16384 : 4096);
  const Buffer results = device.allocate(parts.groups * sizeof(Moments));
  device.kernel(parts.source, "summarise")(parts.launch, image.buffer, image.geometry.voxelCount(),
                                           parts.span, results);

  Summary total{.minimum = NAN, .maximum = NAN};
  double squares = 0;
  for (const Moments& part : results.read<Moments>(parts.groups)) {
    if (part.count == 0) continue;
    const auto before = static_cast<double>(total.count);
    const double share = part.count / (before + part.count);
    const double gap = part.mean - total.mean;
    total.count += static_cast<std::int64_t>(part.count);
    total.mean += gap * share;
    squares += part.squares + gap * gap * before * share;
    total.minimum = std::fmin(total.minimum, part.minimum);
    total.maximum = std::fmax(total.maximum, part.maximum);
  }
  if (total.count == 0) total.mean = NAN;
  total.deviation = std::sqrt(std::max(squares, 0.0) / static_cast<double>(total.count));
  return total;
}

std::vector<std::int64_t> histogram(Device& device, const DeviceImage& image, double low, double high,
                                    int bins) {
  if (bins < 1 || bins > 4096 || !(low <= high))
    throw std::invalid_argument("A histogram's bins are not valid.");
  const std::int64_t count = image.geometry.voxelCount();
  const std::int64_t evenShare = count / (4 * device.info().computeUnits) / 4096 * 4096;
  const Partition parts = partition(device, image, std::clamp<std::int64_t>(evenShare, 16384, 1 << 24));
  const Buffer results = device.allocate(parts.groups * bins * sizeof(std::uint32_t));
  device.kernel(parts.source, "histogram")(parts.launch, image.buffer, count, parts.span,
                                           static_cast<float>(low), static_cast<float>(high),
                                           static_cast<float>(high > low ? bins / (high - low) : 0), bins,
                                           LocalMemory{(bins + 1) * sizeof(std::uint32_t)}, results);
  const auto rows = results.read<std::uint32_t>(parts.groups * bins);
  std::vector<std::int64_t> counts(bins);
  for (std::size_t entry = 0; entry < rows.size(); ++entry) counts[entry % bins] += rows[entry];
  return counts;
}

}  // namespace isofront
