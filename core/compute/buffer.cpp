#include "core/compute/buffer.h"

#include <utility>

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

std::shared_ptr<std::byte> Buffer::takePages() {
  if (state_.use_count() != 1 || !state_->pages) return nullptr;
  // Only mapping obliges a driver to bring the host's memory up to date.
  const cl::CommandQueue& commands = state_->queue->commands;
  cl_int status = CL_SUCCESS;
  void* mapped = commands.enqueueMapBuffer(state_->memory, CL_FALSE, CL_MAP_READ, 0, state_->bytes, nullptr,
                                           nullptr, &status);
  check(status, "copying from the device");
  check(commands.enqueueUnmapMemObject(state_->memory, mapped), "copying from the device");
  check(commands.finish(), "copying from the device");
  state_->reusable = false;
  return std::exchange(state_, nullptr)->pages;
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
