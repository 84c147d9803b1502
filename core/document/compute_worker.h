#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/compute/device.h"
#include "core/document/signal.h"
#include "core/document/worker.h"

namespace isofront {

/// The one thread that uses the OpenCL device. The device starts in the background, at once. It can change
/// between two tasks, so what outlives a task keeps a copy of the Device that made it.
class ComputeWorker {
 public:
  ComputeWorker(Dispatch dispatch, DeviceOptions options);

  [[nodiscard]] Worker& worker() { return worker_; }
  /// For tasks of worker() only. Throws if the device cannot be had.
  [[nodiscard]] Device& device();
  /// For tasks of worker() only: runs `task`. If a GPU fails under it, the CPU driver takes over for good,
  /// and `task` runs once more.
  void attempt(const std::function<void(Device&)>& task);
  /// For jobs only: attempts `task` on the device's thread, waits for it, and throws what it throws.
  void runAndWait(const std::function<void(Device&)>& task);

  /// Runs `task` once the device has nothing else to do, in place of an earlier such task. It is given up
  /// before it builds a program while other work waits, and begun again later. Its failures are ignored.
  void whenIdle(std::function<void(Device&)> task);
  /// Whether the device is building a program that the cache lacks.
  [[nodiscard]] bool building() const { return building_; }

  /// Goes on with another of devices(). If that cannot be had, the present one stays.
  void switchTo(int index);
  /// Nothing until the device has started.
  [[nodiscard]] const std::optional<DeviceInfo>& info() const { return info_; }
  /// All that there are; empty until one has started.
  [[nodiscard]] const std::vector<DeviceInfo>& devices() const { return devices_; }

  Signal<> started;  ///< The first device, or another.
  Signal<> buildingChanged;
  Signal<std::string> failed;
  Signal<std::string> movedToCpu;  ///< With what to tell the user.

 private:
  void open(const DeviceOptions& options);
  bool moveToCpu(const DeviceError& failure);

  Dispatch dispatch_;
  std::optional<DeviceInfo> info_;
  std::vector<DeviceInfo> devices_;
  bool building_ = false;
  DeviceOptions options_;  ///< For the device's thread only, like all below.
  bool givesWay_ = false;
  std::optional<Device> device_;
  Worker worker_;  ///< Last, so that its tasks end before the device does.
};

}  // namespace isofront
