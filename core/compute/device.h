#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "core/compute/buffer.h"
#include "core/compute/device_list.h"
#include "core/compute/kernel.h"
#include "core/image/image.h"

namespace isofront {

/// How kernels spread their work: vectors in few work-items, or scalars in many. Either runs on any device.
enum class KernelShape { Cpu, Gpu };

struct DeviceOptions {
  std::string request;                             ///< See chooseDevice(). If empty, ISOFRONT_DEVICE is used.
  std::optional<KernelShape> shape;                ///< By default, the one that suits the device.
  std::optional<std::int64_t> memoryBytes;         ///< Lowers the device's own limit.
  std::optional<std::int64_t> largestBufferBytes;  ///< Lowers the device's own limit.
  std::filesystem::path cacheFolder;               ///< By default, isofront in the user's cache folder.
  bool profiling = false;                          ///< Allows Device::timeOnDevice(); slows launches.
};

struct DeviceState;

/// An OpenCL device with one in-order queue. One thread at a time uses it and all that it made.
/// Driver failures throw DeviceError.
class Device {
 public:
  explicit Device(const DeviceOptions& options = {});

  /// With the limits of the options applied.
  [[nodiscard]] const DeviceInfo& info() const;
  [[nodiscard]] KernelShape shape() const;
  /// The default LANES: 1 in the GPU shape, else 8 or 16, whichever fills a vector register.
  [[nodiscard]] int lanes() const;
  [[nodiscard]] const std::filesystem::path& cacheFolder() const;

  /// Uninitialised memory. Throws DeviceError, with the remedy, if it does not fit.
  [[nodiscard]] Buffer allocate(std::size_t bytes);
  /// A buffer that holds a copy of the values.
  template <class T>
  [[nodiscard]] Buffer upload(const std::vector<T>& values) {
    Buffer buffer = allocate(values.size() * sizeof(T));
    buffer.writeBytes(std::as_bytes(std::span(values)));
    return buffer;
  }
  /// A part of an image's bytes, for kernels to read only. A CPU device reads them in place.
  [[nodiscard]] Buffer share(const Image& image, std::size_t offsetBytes, std::size_t bytes);

  /// The bytes of all live buffers, and the most that there have been.
  [[nodiscard]] std::int64_t allocatedBytes() const;
  [[nodiscard]] std::int64_t peakBytes() const;

  /// Builds the program on first use, or loads it from the cache on disk. Later calls are a look-up.
  [[nodiscard]] Kernel kernel(const ProgramSource& source, const std::string& name);
  /// The time spent so far on building and loading programs.
  [[nodiscard]] double buildSeconds() const;

  /// Waits for all queued work.
  void finish();
  /// Seconds on the device's clock from the start of the first launch that `work` queues to the end of its
  /// last.
  [[nodiscard]] double timeOnDevice(const std::function<void()>& work);

 private:
  std::shared_ptr<DeviceState> state_;
};

}  // namespace isofront
