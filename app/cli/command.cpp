#include "app/cli/command.h"

#include <future>

namespace isofront::cli {

std::optional<std::string> Invocation::find(const std::string& name) const {
  return all(name).empty() ? std::nullopt : std::optional(all(name).front());
}

void Invocation::openDeviceEarly() {
  if (opened_) return;
  const auto open = [request = deviceRequest] {
    return std::make_shared<Device>(DeviceOptions{.request = request});
  };
  opened_ = [future = std::async(std::launch::async, open).share()]() -> Device& { return *future.get(); };
}

Device& Invocation::device() {
  openDeviceEarly();
  return opened_();
}

}  // namespace isofront::cli
