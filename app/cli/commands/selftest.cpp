#include "core/selftest/selftest.h"

#include <algorithm>

#include "app/cli/command.h"

namespace isofront::cli {
namespace {

Report runSelftest(Invocation& invocation) {
  Device& device = invocation.device();
  const std::vector<DeviceCheck> checks = checkDevice(device, invocation.progress);
  Report rows = Report::array();
  for (const DeviceCheck& check : checks) {
    rows.push_back({{"name", check.name},
                    {"passed", check.passed()},
                    {"dice", check.score.dice},
                    {"worst_error_voxels", check.score.worstError},
                    {"solve_seconds", check.seconds},
                    {"million_voxels_per_second", check.voxelsPerSecond() / 1e6}});
    if (!check.passed()) rows.back()["fault"] = check.fault;
  }
  invocation.partlyFailed = !std::ranges::all_of(checks, &DeviceCheck::passed);
  if (invocation.partlyFailed) invocation.warn({kFailedCheckAdvice});
  return {{"device", device.info().name},
          {"platform", device.info().platform},
          {"driver", device.info().driver},
          {"checks", rows},
          {"passed", !invocation.partlyFailed},
          {"build_seconds", device.buildSeconds()},
          {"total_seconds", invocation.sinceStart.seconds()}};
}

}  // namespace

Command selftestCommand() {
  return {.name = "selftest",
          .summary = "Check a device: segment phantoms, and compare with the known answers.",
          .footer = "The exit status is 1 if a check fails.",
          .run = runSelftest};
}

}  // namespace isofront::cli
