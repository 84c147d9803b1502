#include "core/compute/buffer.h"

#include "core/compute/opencl.h"

namespace isofront {

std::size_t Buffer::bytes() const {
  return state_ ? state_->bytes : 0;
}

void Buffer::writeBytes(std::span<const std::byte> source, std::size_t offsetBytes) const {
  if (source.empty()) return;
  check(state_->queue->commands.enqueueWriteBuffer(state_->memory, CL_TRUE, offsetBytes, source.size(),
                                                   source.data()),
        "copying to the device");
}

void Buffer::readBytes(std::span<std::byte> target, std::size_t offsetBytes) const {
  if (target.empty()) return;
  check(state_->queue->commands.enqueueReadBuffer(state_->memory, CL_TRUE, offsetBytes, target.size(),
                                                  target.data()),
        "copying from the device");
}

void Buffer::fillBytes(std::span<const std::byte> pattern) const {
  if (empty()) return;
  check(clEnqueueFillBuffer(state_->queue->commands(), state_->memory(), pattern.data(), pattern.size(), 0,
                            state_->bytes, 0, nullptr, nullptr),
        "filling a buffer");
}

void Buffer::copyFrom(const Buffer& source, std::size_t count, std::size_t sourceOffset,
                      std::size_t offset) const {
  if (count == 0) return;
  check(state_->queue->commands.enqueueCopyBuffer(source.state_->memory, state_->memory, sourceOffset, offset,
                                                  count),
        "copying a buffer");
}

}  // namespace isofront
