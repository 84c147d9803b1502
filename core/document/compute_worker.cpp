#include "core/document/compute_worker.h"

#include <future>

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

void ComputeWorker::runAndWait(const std::function<void(Device&)>& task) {
  const auto packaged = std::make_shared<std::packaged_task<void()>>([this, &task] { task(device()); });
  std::future<void> done = packaged->get_future();
  worker_.post([packaged] { (*packaged)(); });
  done.get();
}

Device& ComputeWorker::device() {
  if (!device_) device_.emplace(options_);
  return *device_;
}

}  // namespace isofront
