#pragma once

#include "core/levelset/engine/drive.h"
#include "core/levelset/engine/tiling.h"

namespace isofront::levelset {

/// The buffers of the sparse field, which kernels/levelset/tiles.cl describes.
class Field {
 public:
  Field(Device& device, const Tiling& tiling);

  [[nodiscard]] Device& device() const { return device_; }
  [[nodiscard]] const Tiling& tiling() const { return tiling_; }
  [[nodiscard]] int capacity() const { return capacity_; }
  /// Those of the first keptSlots() slots, then one tile's for each thread of a CPU.
  [[nodiscard]] const Buffer& coefficients() const { return pool_.coefficients; }
  [[nodiscard]] int keptSlots() const { return keptSlots(capacity_); }

  /// Far outside everywhere, at time 0.
  void clear();
  /// Lets a run go on under a new drive, also after it has stopped.
  void resume();
  /// Makes room for that many more slots than are in use. If the device has too little memory, nothing
  /// changes.
  void reserve(std::int64_t moreSlots);

  /// The host's copy of the run's state, as of the last fetch().
  [[nodiscard]] Run& run() { return run_; }
  [[nodiscard]] Control& control();
  /// Waits for the device.
  void fetch();
  /// Sends the host's copy back. Nothing may have been launched since fetch().
  void store();

  /// Launches a kernel whose arguments end with FIELD_ARGUMENTS and GUIDE_ARGUMENTS.
  template <class... Leading>
  void launch(const Kernel& kernel, const Launch& shape, const Leading&... leading) const {
    const auto& parts = drive.guide.parts;
    kernel(shape, leading..., runBuffer_, directory_, lists_, pool_.slots, pool_.evenPhi, pool_.oddPhi,
           tiling_.grid, parts[0], parts[1], parts[2], parts[3], drive.constraints, drive.outsideSeeds,
           drive.cells, drive.model);
  }

  Drive drive;
  Buffer labels;  ///< Empty, or a uint16 for each voxel: which of the competing fronts reached it.

 private:
  friend class InvariantChecker;
  struct Pool {
    Buffer slots, evenPhi, oddPhi, coefficients;
  };
  /// A buffer of the pool, and its bytes.
  using Part = std::pair<Buffer Pool::*, std::size_t>;
  [[nodiscard]] std::array<Part, 4> partsFor(std::int64_t slots) const;
  [[nodiscard]] int keptSlots(std::int64_t slots) const;
  [[nodiscard]] int scratchSlots() const;

  Device& device_;
  Tiling tiling_;
  Run run_{};
  Buffer runBuffer_, directory_, lists_;
  int capacity_;
  Pool pool_;
};

}  // namespace isofront::levelset
