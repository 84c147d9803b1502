#include "core/compute/scan.h"

#include "core/compute/bit_rows.h"

namespace isofront {

Buffer exclusiveScan(Device& device, const Buffer& values, std::int64_t count) {
  const bool gpu = device.shape() == KernelShape::Gpu;
  const std::int64_t group = gpu ? 128 : 1, run = gpu ? 8 : 16384;
  const std::int64_t blocks = std::max<std::int64_t>((count + group * run - 1) / (group * run), 1);
  const ProgramSource source{{"compute/scan.cl"},
                             {{"GROUP", std::to_string(group)}, {"RUN", std::to_string(run)}}};
  const Launch launch = Launch::linear(blocks * group, group);
  Buffer totals = device.allocate(blocks * sizeof(std::uint32_t));
  device.kernel(source, "scanBlocks")(launch, values, count, totals);
  if (blocks == 1) return totals;
  Buffer total = exclusiveScan(device, totals, blocks);
  device.kernel(source, "addBlockOffsets")(launch, values, count, totals);
  return total;
}

Compacted compact(Device& device, const Buffer& flags, std::int64_t count) {
  if (count == 0) return {};
  const BitRows rows({count, 1, 1});
  const Buffer bits = rows.pack(device, flags), offsets = device.allocate(bits.bytes());
  rows.launch(device, "compute/compact.cl", "countBits", false, bits, offsets);
  Compacted result{.count = exclusiveScan(device, offsets, rows.words()).read<std::uint32_t>(1)[0]};
  result.indices = device.allocate(result.count * sizeof(std::uint32_t));
  if (result.count > 0)
    rows.launch(device, "compute/compact.cl", "listBits", false, bits, offsets, result.indices);
  return result;
}

}  // namespace isofront
