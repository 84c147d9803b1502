#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace isofront {

/// Memory on a device, from Device::allocate(). Copies share it, and the last one frees it.
/// Operations are ordered with the device's launches. An empty Buffer reaches a kernel as a null pointer.
class Buffer {
 public:
  Buffer() = default;

  [[nodiscard]] bool empty() const { return !state_; }
  [[nodiscard]] std::size_t bytes() const;

  /// Both wait until the transfer is done.
  void writeBytes(std::span<const std::byte> source, std::size_t offsetBytes = 0) const;
  void readBytes(std::span<std::byte> target, std::size_t offsetBytes = 0) const;

  /// Where this is the only copy and its memory is the host's, waits for the device, hands that memory over
  /// and becomes empty. Otherwise returns null.
  [[nodiscard]] std::shared_ptr<std::byte> takePages();

  /// `count` elements from element `first` on.
  template <class T>
  [[nodiscard]] std::vector<T> read(std::size_t count, std::size_t first = 0) const {
    std::vector<T> values(count);
    readBytes(std::as_writable_bytes(std::span(values)), first * sizeof(T));
    return values;
  }

  /// Queues filling the whole buffer. The size of T must be a power of two.
  template <class T>
  void fill(const T& value) const {
    fillBytes(std::as_bytes(std::span(&value, 1)));
  }

  /// Queues copying `count` bytes from another buffer of the same device.
  void copyFrom(const Buffer& source, std::size_t count, std::size_t sourceOffset = 0,
                std::size_t offset = 0) const;

 private:
  friend class Device;
  friend class Kernel;
  struct State;
  void fillBytes(std::span<const std::byte> pattern) const;

  std::shared_ptr<State> state_;
};

}  // namespace isofront
