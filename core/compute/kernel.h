#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

#include "core/compute/buffer.h"

namespace isofront {

/// What a program is built from: embedded files, joined in order after compute/lanes.cl, and macros.
/// The device defines GPU_SHAPE (0 or 1), and LANES unless it is given here.
struct ProgramSource {
  std::vector<std::string> files;
  std::map<std::string, std::string> defines;
};

/// The work-items of a launch. `items` is rounded up to whole groups, so kernels check their bounds.
struct Launch {
  std::array<std::size_t, 3> items{1, 1, 1};
  std::array<std::size_t, 3> group{1, 1, 1};

  static Launch linear(std::size_t items, std::size_t group) { return {{items, 1, 1}, {group, 1, 1}}; }
};

/// A `local` pointer argument of that many bytes.
struct LocalMemory {
  std::size_t bytes;
};

/// A built kernel, from Device::kernel().
class Kernel {
 public:
  Kernel() = default;

  /// Queues a launch. Arguments are Buffers, LocalMemory, or plain values laid out as the kernel expects
  /// them. Throws DeviceError, naming the kernel, if the number or size of the arguments or the group is
  /// wrong.
  template <class... Arguments>
  void operator()(const Launch& launch, const Arguments&... arguments) const {
    enqueue(launch, {describe(arguments)...});
  }

  /// The most work-items in a group of this kernel on its device.
  [[nodiscard]] std::size_t largestGroup() const;

 private:
  friend class Device;
  struct State;
  struct Argument {
    const Buffer* buffer;
    const void* value;
    std::size_t bytes;
  };

  static Argument describe(const Buffer& buffer) { return {&buffer, nullptr, 0}; }
  static Argument describe(const LocalMemory& local) { return {nullptr, nullptr, local.bytes}; }
  template <class T>
  static Argument describe(const T& value) {
    static_assert(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>);
    static_assert(!std::is_same_v<T, double> && !std::is_same_v<T, bool>, "Kernels take float and int.");
    return {nullptr, &value, sizeof(T)};
  }
  void enqueue(const Launch& launch, std::initializer_list<Argument> arguments) const;

  std::shared_ptr<State> state_;
};

}  // namespace isofront
