#pragma once

#include <optional>
#include <string>

#include "core/compute/device.h"
#include "core/document/signal.h"
#include "core/document/worker.h"

namespace isofront {

/// The one thread that uses the OpenCL device. The device starts in the background, at once.
class ComputeWorker {
 public:
  ComputeWorker(Dispatch dispatch, DeviceOptions options);

  [[nodiscard]] Worker& worker() { return worker_; }
  /// For tasks of worker() only. Throws if the device cannot be had.
  [[nodiscard]] Device& device();
  /// For jobs only: runs `task` on the device's thread, waits for it, and throws what it throws.
  void runAndWait(const std::function<void(Device&)>& task);

  /// Nothing until the device has started.
  [[nodiscard]] const std::optional<DeviceInfo>& info() const { return info_; }
  Signal<> started;
  Signal<std::string> failed;

 private:
  DeviceOptions options_;
  std::optional<DeviceInfo> info_;
  std::optional<Device> device_;
  Worker worker_;  ///< Last, so that its tasks end before the device does.
};

}  // namespace isofront
