#include <fmt/format.h>

#include "core/filters/catalogue.h"
#include "core/filters/edges.h"
#include "core/filters/gaussian.h"
#include "core/filters/tuner.h"
#include "tests/bench/filters/bench.h"

namespace isofront::bench {
namespace {

std::string timeCanny(Device& device, const DeviceImage& image, const LaunchShape& shape) {
  Tuning tuning;
  tuning.choose(workloadOf(KernelFamily::Canny, image.geometry), shape);
  FilterStep step = parseFilterStep("canny:sigma=0,low=4,high=10");
  try {
    return formatSeconds(timeWork(device, [&] {
                           findFilter(step.name).run({device, tuning}, image, step.parameters);
                         }).onDevice);
  } catch (const DeviceError&) {
    return "refused";
  }
}

void printCannyTable(Device& device) {
  // Only GPU-shaped kernels have work-groups, so a CPU runs those too.
  Device grouped(
      {.request = std::to_string(device.info().index), .shape = KernelShape::Gpu, .profiling = true});
  const Image small = benchmarkInput("256"), large = benchmarkInput("4096");
  constexpr const char* kLine = "| {:<50} | {:>8} | {:>8} |\n";
  const auto print = [&](Device& on, const std::string& name, const LaunchShape& shape) {
    fmt::print(kLine, name, timeCanny(on, upload(on, small), shape), timeCanny(on, upload(on, large), shape));
  };
  fmt::print("\n");
  fmt::print(kLine, "Canny without blur", "256²", "4096²");
  for (const int side : {8, 16, 32}) {
    for (const bool local : {false, true}) {
      print(grouped, fmt::format("{0}×{0}, {1} memory", side, local ? "local" : "global"),
            {side, side, 1, 1, local});
    }
  }
  for (const bool isLarge : {false, true}) {
    const TunedWorkload tuned = tuneWorkload(device, {KernelFamily::Canny, false, isLarge});
    const LaunchShape& shape = tuned.trials[tuned.winner].shape;
    print(device, fmt::format("tuned for {}: {}", isLarge ? "large" : "small", shape.name()), shape);
  }
}

}  // namespace

void printVariantTables(Device& device) {
  printCannyTable(device);
  const auto tuning = Tuning::of(device);
  const FilterJob job{device, *tuning};
  const DeviceImage small = upload(device, benchmarkInput("256").toFloat()),
                    large = upload(device, benchmarkInput("4096").toFloat());
  constexpr const char* kLine = "| {:<26} | {:>8} | {:>8} |\n";
  const auto print = [&](const std::string& name, const std::function<void(const DeviceImage&)>& work) {
    fmt::print(kLine, name, formatSeconds(timeWork(device, [&] { work(small); }).onDevice),
               formatSeconds(timeWork(device, [&] { work(large); }).onDevice));
  };
  fmt::print("\n");
  fmt::print(kLine, "Variant", "256²", "4096²");
  print("Roberts, sigma 1, fused", [&](const DeviceImage& image) {
    convolveDirectly(job, image, {1, GaussianResult::Roberts, true}, {});
  });
  print("Roberts, sigma 1, unfused", [&](const DeviceImage& image) {
    applyStencil(job, convolveDirectly(job, image, {1}, {}), robertsStencil());
  });
  print("Kirsch, ring sums",
        [&](const DeviceImage& image) { applyStencil(job, image, kirschStencil(image.geometry)); });
  print("Kirsch, eight masks",
        [&](const DeviceImage& image) { applyStencil(job, image, kirschStencil(image.geometry, true)); });
}

void printTunerTable(Device& device, const std::vector<std::string>& patterns) {
  for (const Workload& workload : allWorkloads()) {
    if (!matchesAny(workload.name(), patterns)) continue;
    const TunedWorkload tuned = tuneWorkload(device, workload);
    fmt::print("\n{}: {}\n", workload.name(), tuned.trials[tuned.winner].shape.name());
    for (const Trial& trial : tuned.trials) {
      fmt::print("  {:<32} {:>8} {}\n", trial.shape.name(), formatSeconds(trial.seconds), trial.rejection);
    }
  }
}

}  // namespace isofront::bench
