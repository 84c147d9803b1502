#include "core/compute/bit_rows.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.h"

namespace isofront {
namespace {

constexpr std::int64_t kWordsForCpuItem = 2048;

}  // namespace

BitRows::BitRows(const Size& size) {
  const std::int64_t rowWords = (size[0] + 31) / 32, words = rowWords * size[1] * size[2];
  const std::int64_t slots = std::min<std::int64_t>((size[0] + 1) / 2, 16);
  if (words * slots >= INT32_MAX) {
    throw UsageError(
        fmt::format("A mask of {} × {} × {} voxels is too large. Crop it to under 4 billion voxels.", size[0],
                    size[1], size[2]));
  }
  const std::array<std::int64_t, kFields> fields = {size[0], size[1], size[2], rowWords, words, slots};
  std::copy(fields.begin(), fields.end(), layout_.begin());
}

Buffer BitRows::pack(Device& device, const Buffer& bytes, bool invert) const {
  Buffer bits = device.allocate(words() * sizeof(std::uint32_t));
  launch(device, "compute/pack.cl", "pack", false, bytes, invert ? ~0U : 0U, bits);
  return bits;
}

ProgramSource BitRows::program(const Device& device, const std::string& file) {
  // OpenCL 1.2 has no atomic load. These drivers' volatile loads of a word are atomic, and far cheaper than
  // an atomic operation that changes nothing.
  const std::string& platform = device.info().platform;
  const bool atomicLoads = platform == "NVIDIA CUDA" || platform == "Portable Computing Language";
  return {{"compute/bit_rows.cl", "compute/runs.cl", file},
          {{"SPAN", std::to_string(device.shape() == KernelShape::Gpu ? 1 : kWordsForCpuItem)},
           {"VOLATILE_IS_ATOMIC", atomicLoads ? "1" : "0"}}};
}

Launch BitRows::items(const Device& device, bool everyVoxel) const {
  if (device.shape() == KernelShape::Gpu) return Launch::linear(words() * (everyVoxel ? 32 : 1), 128);
  return Launch::linear((words() + kWordsForCpuItem - 1) / kWordsForCpuItem, 1);
}

}  // namespace isofront
