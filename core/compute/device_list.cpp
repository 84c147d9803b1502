#include "core/compute/device_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/compute/opencl.h"

namespace isofront {
namespace {

/// PoCL would build each kernel again at its first launch, for that size of group, which doubles the wait of
/// a first run and gains nothing with the small groups of a CPU. Set before main(), where no thread can race
/// it.
const int kBuildKernelsOnce = setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", /*overwrite=*/0);

DeviceInfo describe(const cl::Platform& platform, const cl::Device& device) {
  const auto number = [](auto value) { return static_cast<std::int64_t>(value); };
  cl_bool unified = CL_FALSE;
  device.getInfo(CL_DEVICE_HOST_UNIFIED_MEMORY, &unified);
  return {.name = std::string(trim(device.getInfo<CL_DEVICE_NAME>())),
          .platform = platform.getInfo<CL_PLATFORM_NAME>(),
          .driver = device.getInfo<CL_DRIVER_VERSION>(),
          .gpu = (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) == 0,
          .sharesHostMemory = unified == CL_TRUE,
          .computeUnits = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
          .memoryBytes = number(device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>()),
          .largestBufferBytes = number(device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>()),
          .localMemoryBytes = number(device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>()),
          .largestGroup = number(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>()),
          .floatVectorWidth = device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>()};
}

/// Graphics cards, then integrated GPUs, then CPUs; among equals, the one with more compute units.
auto speedRank(const DeviceInfo& device) {
  return std::tuple(device.gpu, !device.sharesHostMemory, device.computeUnits);
}

}  // namespace

std::vector<std::pair<DeviceInfo, cl::Device>> findDevices() {
  static std::mutex discovery;  // PoCL lists no device to a thread that asks while another sets it up.
  const std::scoped_lock lock(discovery);
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);  // Without any driver this fails, and the list stays empty.
  std::vector<std::pair<DeviceInfo, cl::Device>> found;
  for (const cl::Platform& platform : platforms) {
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    for (const cl::Device& device : devices) {
      if (device.getInfo<CL_DEVICE_AVAILABLE>() && device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>()) {
        found.emplace_back(describe(platform, device), device);
      }
    }
  }
  std::ranges::stable_sort(
      found, [](const auto& a, const auto& b) { return speedRank(a.first) > speedRank(b.first); });
  for (std::size_t index = 0; index < found.size(); ++index)
    found[index].first.index = static_cast<int>(index);
  return found;
}

std::vector<DeviceInfo> listDevices() {
  std::vector<DeviceInfo> devices;
  for (const auto& found : findDevices()) devices.push_back(found.first);
  return devices;
}

DeviceInfo chooseDevice(const std::vector<DeviceInfo>& devices, std::string_view request) {
  if (devices.empty()) {
    throw DeviceError(
        "No OpenCL driver was found. Install your graphics card's driver, or the CPU driver with "
        "'sudo apt install pocl-opencl-icd'.");
  }
  const std::string wanted = lowerCase(trim(request));
  const auto matches = [&](const DeviceInfo& device) {
    if (wanted == "cpu" || wanted == "gpu") return device.gpu == (wanted == "gpu");
    const bool isIndex = wanted.size() < 3 && wanted.find_first_not_of("0123456789") == std::string::npos;
    if (isIndex) return wanted.empty() || wanted == std::to_string(device.index);
    return lowerCase(device.name + " " + device.platform).contains(wanted);
  };
  const auto chosen = std::ranges::find_if(devices, matches);
  if (chosen != devices.end()) return *chosen;
  std::vector<std::string> names;
  names.reserve(devices.size());
  for (const DeviceInfo& device : devices) names.push_back(fmt::format("{} ({})", device.index, device.name));
  throw UsageError(
      fmt::format("No OpenCL device matches '{}'. Choose from: {}.", request, fmt::join(names, ", ")));
}

}  // namespace isofront
