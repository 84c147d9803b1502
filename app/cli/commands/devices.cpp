#include "app/cli/command.h"

namespace isofront::cli {

Command devicesCommand() {
  const auto run = [](Invocation& invocation) {
    const auto devices = listDevices();
    const int chosen = chooseDevice(devices, invocation.deviceRequest).index;
    Report rows = Report::array();
    for (const DeviceInfo& device : devices) {
      rows.push_back({{"index", device.index},
                      {"name", device.name},
                      {"type", device.gpu ? "gpu" : "cpu"},
                      {"platform", device.platform},
                      {"driver", device.driver},
                      {"compute_units", device.computeUnits},
                      {"memory_mib", device.memoryBytes >> 20},
                      {"chosen", device.index == chosen}});
    }
    return Report{{"devices", rows}};
  };
  return {.name = "devices", .summary = "List the OpenCL devices, the fastest first.", .run = run};
}

}  // namespace isofront::cli
