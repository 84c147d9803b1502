#include "core/document/compute_worker.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <utility>

#include "core/compute/build_watch.h"

namespace isofront {

ComputeWorker::ComputeWorker(Dispatch dispatch, DeviceOptions options)
    : dispatch_(std::move(dispatch)), options_(std::move(options)) {
  worker_.post([this] {
    watchBuilds([this](bool building) {
      if (building && givesWay_ && worker_.awaited()) throw Cancelled();
      dispatch_([this, building] {
        building_ = building;
        buildingChanged();
      });
    });
    try {
      attempt([](Device&) {});
    } catch (const std::exception& failure) {
      dispatch_([this, message = describeFailure(failure)] { failed(message); });
    }
  });
}

void ComputeWorker::attempt(const std::function<void(Device&)>& task) {
  try {
    task(device());
  } catch (const DeviceError& failure) {
    if (!moveToCpu(failure)) throw;
    task(device());
  }
}

void ComputeWorker::runAndWait(const std::function<void(Device&)>& task) {
  std::packaged_task<void()> packaged([this, &task] { attempt(task); });
  std::future<void> done = packaged.get_future();
  worker_.post(std::move(packaged));
  done.get();
}

void ComputeWorker::whenIdle(std::function<void(Device&)> task) {
  static constexpr std::chrono::milliseconds kPause{300};
  worker_.replace("idle", [this, task = std::move(task), paused = false]() mutable -> Worker::Again {
    if (!std::exchange(paused, true) || worker_.awaited()) return kPause;
    Worker::Again again;
    givesWay_ = true;
    try {
      task(device());
    } catch (const Cancelled&) {
      again = kPause;
    } catch (const std::exception&) {  // Work that the user asks for will meet it too, and tell.
      again.reset();
    }
    givesWay_ = false;
    return again;
  });
}

Device& ComputeWorker::device() {
  if (!device_) open(options_);
  return device_.value();
}

void ComputeWorker::switchTo(int index) {
  worker_.post([this, index] {
    try {
      if (!device_ || device_->info().index != index)
        open({.request = std::to_string(index), .cacheFolder = options_.cacheFolder});
    } catch (const std::exception& failure) {
      dispatch_([this, message = describeFailure(failure)] { failed(message); });
    }
  });
}

void ComputeWorker::open(const DeviceOptions& options) {
  device_ = Device(options);
  options_ = options;
  dispatch_([this, found = device_->info(), all = listDevices()] {
    info_ = found;
    devices_ = all;
    started();
  });
}

/// A CPU that runs GPU-shaped kernels counts as a GPU.
bool ComputeWorker::moveToCpu(const DeviceError& failure) {
  if (device_ && !device_->info().gpu && device_->shape() == KernelShape::Cpu) return false;
  if (std::ranges::all_of(listDevices(), &DeviceInfo::gpu)) return false;
  open({.request = "cpu", .cacheFolder = options_.cacheFolder});
  const std::string_view cause = failure.what();
  dispatch_([this, notice = fmt::format("The device failed, so the work goes on with the CPU driver. {}.",
                                        cause.substr(0, cause.find(". ")))] { movedToCpu(notice); });
  return true;
}

}  // namespace isofront
