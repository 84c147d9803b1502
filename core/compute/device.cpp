#include "core/compute/device.h"

#include <fmt/format.h>

#include <cstdlib>

#include "core/base/error.h"
#include "core/base/folders.h"
#include "core/base/pages.h"
#include "core/base/stopwatch.h"
#include "core/compute/opencl.h"
#include "kernels/sources.h"

namespace isofront {
namespace {

void requireRoom(const DeviceState& device, std::int64_t bytes, std::int64_t countedBytes) {
  constexpr double kMiB = 1 << 20;
  const DeviceInfo& info = device.info;
  const std::int64_t room = info.memoryBytes - device.queue->allocatedBytes;
  if (bytes <= info.largestBufferBytes && countedBytes <= room) return;
  const bool full = countedBytes > room;
  throw DeviceError(
      fmt::format("{} has too little memory: {:.1f} MiB are needed in one piece, and {} {:.1f} MiB. {}",
                  info.name, static_cast<double>(bytes) / kMiB, full ? "it has only" : "it allows",
                  static_cast<double>(full ? room : info.largestBufferBytes) / kMiB,
                  info.gpu ? "Crop the image, or choose the CPU with --device cpu." : "Crop the image."));
}

/// A buffer over host memory, which `owner` keeps alive until the driver is done with it.
cl::Buffer wrapHostMemory(const cl::Context& context, cl_mem_flags access, const void* memory,
                          std::size_t bytes, std::shared_ptr<const void> owner) {
  cl_int status = CL_SUCCESS;
  cl::Buffer buffer(context, access | CL_MEM_USE_HOST_PTR, bytes, const_cast<void*>(memory), &status);
  check(status, "making a buffer");
  using Owner = std::shared_ptr<const void>;
  check(buffer.setDestructorCallback([](cl_mem, void* held) { delete static_cast<Owner*>(held); },
                                     new Owner(std::move(owner))),
        "making a buffer");
  return buffer;
}

DeviceMemory makeBuffer(const DeviceState& device, std::size_t bytes) {
  // Spare buffers never stand in the way, and add little to the most memory that was ever in use.
  const std::int64_t live = device.queue->allocatedBytes + static_cast<std::int64_t>(bytes);
  const std::int64_t peak = std::max(device.peakBytes, live);
  device.queue->pool.shrinkTo(std::min(peak + peak / 4 + (16 << 20), device.info.memoryBytes / 2) - live);
  // PoCL aborts on first use of memory that it fails to get, so a CPU's buffers are allocated here.
  if (!device.info.gpu) {
    const auto pages = allocatePages(bytes);
    return {wrapHostMemory(device.context, CL_MEM_READ_WRITE, pages.get(), bytes, pages), pages};
  }
  cl_int status = CL_SUCCESS;
  const cl::Buffer memory(device.context, CL_MEM_READ_WRITE, bytes, nullptr, &status);
  check(status, "making a buffer");
  return {memory};
}

}  // namespace

DeviceState::~DeviceState() {
  if (queue) queue->commands.finish();  // PoCL crashes if the process ends under a running kernel.
}

Device::Device(const DeviceOptions& options) : state_(std::make_shared<DeviceState>()) {
  const char* fromEnvironment = std::getenv("ISOFRONT_DEVICE");
  DeviceState& state = *state_;
  state.info = chooseDevice(listDevices(),
                            options.request.empty() && fromEnvironment ? fromEnvironment : options.request);
  state.device = findDevices().at(state.info.index).second;
  state.info.memoryBytes = std::min(state.info.memoryBytes, options.memoryBytes.value_or(INT64_MAX));
  state.info.largestBufferBytes =
      std::min(state.info.largestBufferBytes, options.largestBufferBytes.value_or(INT64_MAX));
  state.shape = options.shape.value_or(state.info.gpu ? KernelShape::Gpu : KernelShape::Cpu);
  state.cacheFolder = options.cacheFolder.empty() ? userCacheFolder() : options.cacheFolder;

  cl_int status = CL_SUCCESS;
  state.context = cl::Context(state.device, nullptr, nullptr, nullptr, &status);
  check(status, "opening " + state.info.name);
  cl::CommandQueue commands(state.context, state.device, options.profiling ? CL_QUEUE_PROFILING_ENABLE : 0,
                            &status);
  check(status, "opening " + state.info.name);
  state.queue = std::make_shared<Queue>();
  state.queue->commands = commands;
  state.queue->pool.setLimit(std::min<std::int64_t>(state.info.memoryBytes / 4, 1 << 30));
}

const DeviceInfo& Device::info() const {
  return state_->info;
}

KernelShape Device::shape() const {
  return state_->shape;
}

int Device::lanes() const {
  if (shape() == KernelShape::Gpu) return 1;
  return info().floatVectorWidth >= 16 ? 16 : 8;
}

const std::filesystem::path& Device::cacheFolder() const {
  return state_->cacheFolder;
}

Buffer Device::allocate(std::size_t bytes) {
  Buffer buffer;
  if (bytes == 0) return buffer;
  requireRoom(*state_, static_cast<std::int64_t>(bytes), static_cast<std::int64_t>(bytes));
  auto memory = state_->queue->pool.take(bytes);
  try {
    if (!memory) memory = makeBuffer(*state_, bytes);
  } catch (const Error&) {  // The system has less memory than the device reports.
    state_->queue->pool.shrinkTo(0);
    finish();
    memory = makeBuffer(*state_, bytes);
  }
  buffer.state_ = std::make_shared<Buffer::State>(*memory, bytes, bytes, state_->queue);
  state_->peakBytes = std::max(state_->peakBytes, allocatedBytes());
  return buffer;
}

Buffer Device::share(const Image& image, std::size_t offsetBytes, std::size_t bytes) {
  const auto part = image.bytes().subspan(offsetBytes, bytes);
  Buffer buffer;
  if (info().gpu) {
    buffer = allocate(bytes);
    buffer.writeBytes(part);
    return buffer;
  }
  requireRoom(*state_, static_cast<std::int64_t>(bytes), 0);
  buffer.state_ = std::make_shared<Buffer::State>(
      DeviceMemory{wrapHostMemory(state_->context, CL_MEM_READ_ONLY, part.data(), bytes,
                                  std::make_shared<Image>(image))},
      bytes, 0, state_->queue);
  return buffer;
}

std::int64_t Device::allocatedBytes() const {
  return state_->queue->allocatedBytes;
}

std::int64_t Device::peakBytes() const {
  return state_->peakBytes;
}

Kernel Device::kernel(const ProgramSource& source, const std::string& name) {
  auto defines = source.defines;
  defines.emplace("LANES", std::to_string(lanes()));
  defines.emplace("GPU_SHAPE", shape() == KernelShape::Gpu ? "1" : "0");
  std::string text;
  for (const auto& [macro, value] : defines) text += fmt::format("#define {} {}\n", macro, value);
  const std::string key = fmt::format("{}{}", text, fmt::join(source.files, " "));

  auto program = state_->programs.find(key);
  if (program == state_->programs.end()) {
    const Stopwatch clock;
    const auto append = [&](std::string_view file) {
      text += fmt::format("#line 1 \"{}\"\n{}", file, kernelSource(file));
    };
    append("compute/lanes.cl");
    for (const std::string& file : source.files) append(file);
    program =
        state_->programs.emplace(key, DeviceState::Program{buildProgram(*state_, text, "-cl-std=CL1.2 -w")})
            .first;
    state_->buildSeconds += clock.seconds();
  }

  Kernel& kernel = program->second.kernels[name];
  if (!kernel.state_) {
    cl_int status = CL_SUCCESS;
    const cl::Kernel built(program->second.program, name.c_str(), &status);
    check(status, "looking up kernel " + name);
    // NVIDIA's driver reports 256 items even for a kernel that was compiled for more.
    const auto required = built.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(state_->device);
    const std::size_t largestGroup =
        std::max(built.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(state_->device),
                 required[0] * required[1] * required[2]);
    kernel.state_ = std::make_shared<Kernel::State>(
        Kernel::State{built, name, built.getInfo<CL_KERNEL_NUM_ARGS>(), largestGroup, state_->queue});
  }
  return kernel;
}

double Device::buildSeconds() const {
  return state_->buildSeconds;
}

void Device::finish() {
  check(state_->queue->commands.finish(), "running kernels");
}

double Device::timeOnDevice(const std::function<void()>& work) {
  Queue& queue = *state_->queue;
  queue.firstTimed = cl::Event();
  queue.timing = true;
  const std::unique_ptr<Queue, void (*)(Queue*)> stopTiming(&queue,
                                                            [](Queue* timed) { timed->timing = false; });
  work();
  finish();
  if (!queue.firstTimed()) return 0;
  cl_int status = CL_SUCCESS;
  const cl_ulong start = queue.firstTimed.getProfilingInfo<CL_PROFILING_COMMAND_START>(&status);
  check(status, "reading the device's clock");
  return 1e-9 * static_cast<double>(queue.lastTimed.getProfilingInfo<CL_PROFILING_COMMAND_END>() - start);
}

}  // namespace isofront
