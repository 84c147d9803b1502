#include "core/compute/kernel.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/compute/opencl.h"

namespace isofront {

std::size_t Kernel::largestGroup() const {
  return state_->largestGroup;
}

void Kernel::enqueue(const Launch& launch, std::initializer_list<Argument> arguments) const {
  const State& state = *state_;
  if (arguments.size() != state.argumentCount) {
    throw DeviceError(fmt::format("Kernel {} takes {} arguments, not {}.", state.name, state.argumentCount,
                                  arguments.size()));
  }
  if (launch.group[0] * launch.group[1] * launch.group[2] > state.largestGroup) {
    throw DeviceError(fmt::format(
        "Kernel {} needs work-groups of {}, but this device allows {} items. Choose another device.",
        state.name, fmt::join(launch.group, "×"), state.largestGroup));
  }
  cl_uint position = 0;
  for (const Argument& argument : arguments) {
    cl_mem memory =
        argument.buffer && !argument.buffer->empty() ? argument.buffer->state_->memory() : nullptr;
    const cl_int status =
        argument.buffer
            ? clSetKernelArg(state.kernel(), position, sizeof(cl_mem), static_cast<const void*>(&memory))
            : clSetKernelArg(state.kernel(), position, argument.bytes, argument.value);
    if (status != CL_SUCCESS)
      check(status, fmt::format("setting argument {} of kernel {}", position, state.name));
    ++position;
  }
  std::array<std::size_t, 3> items{};
  for (int axis = 0; axis < 3; ++axis) {
    if (launch.items[axis] == 0) return;
    items[axis] = (launch.items[axis] + launch.group[axis] - 1) / launch.group[axis] * launch.group[axis];
  }
  Queue& queue = *state.queue;
  cl_event event = nullptr;
  const cl_int status =
      clEnqueueNDRangeKernel(queue.commands(), state.kernel(), 3, nullptr, items.data(), launch.group.data(),
                             0, nullptr, queue.timing ? &event : nullptr);
  if (status != CL_SUCCESS) check(status, "launching kernel " + state.name);
  if (!queue.timing) return;
  queue.lastTimed = cl::Event(event);
  if (!queue.firstTimed()) queue.firstTimed = queue.lastTimed;
}

}  // namespace isofront
