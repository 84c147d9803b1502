#include <algorithm>

#include "core/compute/opencl.h"

namespace isofront {

void BufferPool::keep(const DeviceMemory& memory, std::size_t bytes) {
  if (static_cast<std::int64_t>(bytes) > limit_) return;
  {
    const std::scoped_lock lock(guard_);
    spare_.emplace_front(bytes, memory);
    bytes_ += static_cast<std::int64_t>(bytes);
  }
  shrinkTo(limit_);
}

std::optional<DeviceMemory> BufferPool::take(std::size_t bytes) {
  const std::scoped_lock lock(guard_);
  const auto found = std::ranges::find_if(spare_, [&](const auto& spare) { return spare.first == bytes; });
  if (found == spare_.end()) return std::nullopt;
  DeviceMemory memory = std::move(found->second);
  spare_.erase(found);
  bytes_ -= static_cast<std::int64_t>(bytes);
  return memory;
}

void BufferPool::shrinkTo(std::int64_t bytes) {
  constexpr std::size_t kMostBuffers = 64;
  const std::scoped_lock lock(guard_);
  while (!spare_.empty() && (bytes_ > bytes || spare_.size() > kMostBuffers)) {
    bytes_ -= static_cast<std::int64_t>(spare_.back().first);
    spare_.pop_back();
  }
}

}  // namespace isofront
