#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace isofront {

struct DeviceInfo {
  int index = 0;  ///< Its place in listDevices().
  std::string name;
  std::string platform;
  std::string driver;
  bool gpu = false;
  bool sharesHostMemory = false;
  std::int64_t computeUnits = 0;
  std::int64_t memoryBytes = 0;
  std::int64_t largestBufferBytes = 0;
  std::int64_t localMemoryBytes = 0;
  std::int64_t largestGroup = 0;
  std::int64_t floatVectorWidth = 1;
};

/// Every usable OpenCL device, the fastest first. Empty where no driver is installed.
std::vector<DeviceInfo> listDevices();

/// The device that `request` names: an index, part of a name, "cpu" or "gpu"; the first if it is empty.
/// Throws DeviceError if there are no devices, and UsageError if none matches.
DeviceInfo chooseDevice(const std::vector<DeviceInfo>& devices, std::string_view request);

}  // namespace isofront
