#include "app/cli/command.h"
#include "core/filters/tuner.h"

namespace isofront::cli {
namespace {

constexpr Parameter kResetTuning{.name = "reset",
                                 .label = "Reset",
                                 .kind = ParameterKind::Flag,
                                 .minimum = 0,
                                 .maximum = 1,
                                 .help = "Go back to the default launch shapes instead."};

Report runTune(Invocation& invocation) {
  Device& device = invocation.device();
  const bool reset = invocation.parameters.flag(kResetTuning);
  // Saving first also finds a folder that cannot be written before minutes are spent.
  (reset ? Tuning() : *Tuning::of(device)).save(device);
  Report rows = Report::array();
  for (const TunedWorkload& tuned :
       tuneDevice(device, reset ? std::vector<Workload>() : allWorkloads(), invocation.progress)) {
    const Trial& winner = tuned.trials[tuned.winner];
    const auto rejected = [](const Trial& trial) { return !trial.rejection.empty(); };
    rows.push_back({{"workload", tuned.workload.name()},
                    {"shape", winner.shape.name()},
                    {"seconds", winner.seconds},
                    {"default_seconds", tuned.trials[0].seconds},
                    {"tried", tuned.trials.size()},
                    {"rejected", std::ranges::count_if(tuned.trials, rejected)}});
  }
  return {{"device", device.info().name},
          {"file", Tuning::fileOf(device).string()},
          {"workloads", rows},
          {"total_seconds", invocation.sinceStart.seconds()}};
}

}  // namespace

Command tuneCommand() {
  return {.name = "tune",
          .summary = "Find and remember the fastest way to launch the filters on a device.",
          .parameters = {&kResetTuning},
          .footer = "It takes a minute or two, and never changes a filter's result.",
          .run = runTune};
}

}  // namespace isofront::cli
