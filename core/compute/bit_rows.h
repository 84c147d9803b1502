#pragma once

#include <array>
#include <cstdint>

#include "core/compute/device_image.h"

namespace isofront {

/// The layout of a mask with one bit a voxel, in which each row begins a new 32-bit word. See
/// kernels/compute/bit_rows.cl.
class BitRows {
 public:
  /// Throws UsageError if the runs of so many voxels cannot be numbered in 31 bits.
  explicit BitRows(const Size& size);

  [[nodiscard]] std::int64_t words() const { return layout_[kWords]; }
  /// The most runs of set bits that all words together can hold.
  [[nodiscard]] std::int64_t runSlots() const { return words() * layout_[kSlots]; }

  /// Queues a kernel of compute/bit_rows.cl or of `file`, whose first argument is the layout, for every word.
  /// With `everyVoxel`, a GPU has an item for each bit.
  template <class... Arguments>
  void launch(Device& device, const std::string& file, const std::string& name, bool everyVoxel,
              const Arguments&... arguments) const {
    device.kernel(program(device, file), name)(items(device, everyVoxel), layout_, arguments...);
  }

  /// The bits of the bytes that are not 0, or with `invert` of those that are.
  [[nodiscard]] Buffer pack(Device& device, const Buffer& bytes, bool invert = false) const;

 private:
  enum Field { kWidth, kHeight, kDepth, kRowWords, kWords, kSlots, kFields };

  [[nodiscard]] static ProgramSource program(const Device& device, const std::string& file);
  [[nodiscard]] Launch items(const Device& device, bool everyVoxel) const;

  std::array<std::uint32_t, kFields> layout_{};
};

}  // namespace isofront
