#pragma once

// The OpenCL objects behind Device, Buffer and Kernel. Only this folder includes it.

#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <atomic>
#include <list>
#include <map>
#include <mutex>
#include <string_view>

#include "core/compute/device.h"

namespace isofront {

/// Throws DeviceError unless the status is success. `action` completes "while …".
void check(cl_int status, std::string_view action);

/// In the order of listDevices().
std::vector<std::pair<DeviceInfo, cl::Device>> findDevices();

/// Builds a program, or loads it from the cache on disk. A cache that is damaged or cannot be written is
/// ignored.
cl::Program buildProgram(const DeviceState& device, const std::string& text, const std::string& options);

/// A buffer, and the host's pages behind it if they were allocated for it.
struct DeviceMemory {
  cl::Buffer memory;
  std::shared_ptr<std::byte> pages;
};

/// Freed buffers, kept for the next request of the same size, because fresh memory costs more than a small
/// filter: page faults on a CPU, a wait for the driver on a GPU. The queue's order makes it safe to reuse
/// them at once.
class BufferPool {
 public:
  /// The most that it keeps.
  void setLimit(std::int64_t bytes) { limit_ = bytes; }
  void keep(const DeviceMemory& memory, std::size_t bytes);
  std::optional<DeviceMemory> take(std::size_t bytes);
  /// Frees the oldest until at most `bytes` are kept.
  void shrinkTo(std::int64_t bytes);

 private:
  std::mutex guard_;                                       ///< A buffer's last owner may be any thread.
  std::list<std::pair<std::size_t, DeviceMemory>> spare_;  ///< The newest first.
  std::int64_t bytes_ = 0;
  std::int64_t limit_ = 0;
};

struct Queue {
  cl::CommandQueue commands;
  BufferPool pool;
  std::atomic<std::int64_t> allocatedBytes = 0;
  bool timing = false;  ///< Whether launches record the two events.
  cl::Event firstTimed;
  cl::Event lastTimed;
};

struct DeviceState {
  struct Program {
    cl::Program program;
    std::map<std::string, Kernel> kernels;
  };

  DeviceInfo info;
  KernelShape shape = KernelShape::Cpu;
  std::filesystem::path cacheFolder;
  cl::Device device;
  cl::Context context;
  std::shared_ptr<Queue> queue;
  std::map<std::string, Program> programs;
  std::int64_t peakBytes = 0;
  double buildSeconds = 0;

  ~DeviceState();
};

struct Buffer::State : DeviceMemory {
  std::size_t bytes = 0;
  std::size_t countedBytes = 0;  ///< What it adds to the queue's allocatedBytes.
  bool reusable = true;
  std::shared_ptr<Queue> queue;

  State(DeviceMemory made, std::size_t size, std::size_t counted, std::shared_ptr<Queue> owner)
      : DeviceMemory(std::move(made)), bytes(size), countedBytes(counted), queue(std::move(owner)) {
    queue->allocatedBytes += static_cast<std::int64_t>(countedBytes);
  }
  ~State() {
    queue->allocatedBytes -= static_cast<std::int64_t>(countedBytes);
    if (countedBytes > 0 && reusable) queue->pool.keep(*this, bytes);
  }
};

struct Kernel::State {
  cl::Kernel kernel;
  std::string name;
  std::size_t argumentCount = 0;
  std::size_t largestGroup = 0;
  std::shared_ptr<Queue> queue;
};

}  // namespace isofront
