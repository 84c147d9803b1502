#pragma once

#include <string>
#include <vector>

#include "core/base/stopwatch.h"
#include "core/compute/device.h"

namespace isofront::change {

/// A device, and a clock of the work done on it.
class Job {
 public:
  explicit Job(Device& used) : device(used), builtBefore_(used.buildSeconds()) {}

  Device& device;

  /// Runs `move`, which reads scenes or carries pixels to or from the device, with the clock stopped.
  template <class Move>
  auto transfer(Move move) {
    device.finish();
    const Stopwatch clock;
    auto result = move();
    transferSeconds_ += clock.seconds();
    return result;
  }
  /// The time so far, without transfers and the building of programs.
  [[nodiscard]] double solveSeconds() const {
    return clock_.seconds() - transferSeconds_ - (device.buildSeconds() - builtBefore_);
  }

  [[nodiscard]] bool gpuShape() const { return device.shape() == KernelShape::Gpu; }
  /// An item for each pixel on a GPU, and for each row on a CPU.
  [[nodiscard]] Launch overRows(std::size_t width, std::size_t rows, std::size_t planes = 1) const {
    return gpuShape() ? Launch{{width, rows, planes}, {64, 1, 1}} : Launch{{1, rows, planes}};
  }
  /// An item each for work that takes long.
  [[nodiscard]] Launch overItems(std::size_t count, std::size_t rows = 1) const {
    return {{count, rows, 1}, {gpuShape() ? std::size_t{32} : 1, 1, 1}};
  }

 private:
  Stopwatch clock_;
  double builtBefore_;
  double transferSeconds_ = 0;
};

/// A kernel's int2.
struct alignas(8) IntPair {
  std::int32_t x = 0;
  std::int32_t y = 0;

  [[nodiscard]] std::size_t area() const { return static_cast<std::size_t>(x) * y; }
};

inline IntPair sizeOf(const Region& region) {
  return {static_cast<std::int32_t>(region.size()[0]), static_cast<std::int32_t>(region.size()[1])};
}

}  // namespace isofront::change
