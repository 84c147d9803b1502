#include "core/document/compute_worker.h"

namespace isofront {

ComputeWorker::ComputeWorker(Dispatch dispatch, DeviceOptions options) : options_(std::move(options)) {
  worker_.post([this, reply = std::move(dispatch)] {
    try {
      reply([this, found = device().info()] {
        info_ = found;
        started();
      });
    } catch (const std::exception& failure) {
      reply([this, message = describeFailure(failure)] { failed(message); });
    }
  });
}

Device& ComputeWorker::device() {
  if (!device_) device_.emplace(options_);
  return *device_;
}

}  // namespace isofront
