#include "core/filters/tuner.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "core/base/stopwatch.h"
#include "core/filters/catalogue.h"
#include "core/filters/job.h"

namespace isofront {
namespace {

/// The filters that stand for a family.
FilterChain typicalSteps(KernelFamily family) {
  switch (family) {
    case KernelFamily::Gaussian:
      return {parseFilterStep("gaussian:sigma=0.6"), parseFilterStep("gaussian:sigma=1")};
    case KernelFamily::Edges:
      return {parseFilterStep("laplacian"), parseFilterStep("sobel")};
    case KernelFamily::Canny:
      return {parseFilterStep("canny:sigma=0,low=8,high=16")};
    case KernelFamily::Median:
      return {parseFilterStep("median")};
    case KernelFamily::Diffusion:
      break;
  }
  return {parseFilterStep("diffusion:iterations=1")};
}

/// Noisy blocks, on a grid that no shape divides.
Image tuningImage(const Workload& workload) {
  const Size plane = workload.large ? Size{4040, 3001, 1} : Size{509, 503, 1};
  const Size volume = workload.large ? Size{301, 251, 157} : Size{93, 91, 87};
  Image image({.size = workload.volume ? volume : plane}, PixelType::Float32);
  std::minstd_rand random(1);
  float* voxel = image.voxels<float>().data();
  forEachVoxel(image.geometry().region(), [&](const Index& index) {
    const std::int64_t block = (index[0] + index[1]) / 37 + index[1] / 23 + index[2] / 29;
    *voxel++ = static_cast<float>(block % 3 * 40) + static_cast<float>(random() % 2000) / 100;
  });
  return image;
}

std::vector<DeviceImage> applyEach(const FilterJob& job, const DeviceImage& image, FilterChain steps) {
  std::vector<DeviceImage> results;
  for (FilterStep& step : steps) results.push_back(findFilter(step.name).run(job, image, step.parameters));
  job.device.finish();
  return results;
}

/// The shortest of several runs, as other programs only ever add time.
double shortestRun(const FilterJob& job, const DeviceImage& image, const FilterChain& steps) {
  double shortest = INFINITY;
  const Stopwatch total;
  for (int run = 0; run < 3 || (run < 100 && total.seconds() < 0.05); ++run) {
    const Stopwatch clock;
    applyEach(job, image, steps);
    shortest = std::min(shortest, clock.seconds());
  }
  return shortest;
}

bool sameVoxels(const Image& first, const Image& second) {
  return std::equal(first.bytes().begin(), first.bytes().end(), second.bytes().begin(), second.bytes().end());
}

}  // namespace

std::size_t fastestTrial(const std::vector<Trial>& trials) {
  constexpr double kClearGain = 0.97;
  std::size_t fastest = 0;
  for (std::size_t i = 1; i < trials.size(); ++i) {
    if (trials[i].rejection.empty() && trials[i].seconds < trials[fastest].seconds) fastest = i;
  }
  return trials[fastest].seconds < kClearGain * trials[0].seconds ? fastest : 0;
}

TunedWorkload tuneWorkload(Device& device, const Workload& workload, const Progress& progress) {
  const DeviceImage image = upload(device, tuningImage(workload));
  const FilterChain steps = typicalSteps(workload.family);
  const auto shapes = candidateShapes(device, workload);
  TunedWorkload tuned{workload};
  std::vector<Image> expected;
  for (const LaunchShape& shape : shapes) {
    progress.report(static_cast<double>(tuned.trials.size()) / static_cast<double>(shapes.size()));
    Tuning tuning;
    const FilterJob job{device, tuning.choose(workload, shape)};
    Trial& trial = tuned.trials.emplace_back(Trial{shape});
    try {
      std::vector<Image> results;
      for (const DeviceImage& result : applyEach(job, image, steps)) results.push_back(download(result));
      if (expected.empty()) expected = results;
      if (!std::equal(results.begin(), results.end(), expected.begin(), sameVoxels))
        trial.rejection = "Its result differs.";
      trial.seconds = shortestRun(job, image, steps);
    } catch (const DeviceError& error) {
      if (tuned.trials.size() == 1) throw;
      trial.rejection = error.what();
    }
  }
  tuned.winner = fastestTrial(tuned.trials);
  return tuned;
}

std::vector<TunedWorkload> tuneDevice(Device& device, const std::vector<Workload>& workloads,
                                      const Progress& progress) {
  Tuning tuning = *Tuning::of(device);
  std::vector<TunedWorkload> results;
  const auto count = static_cast<double>(workloads.size());
  for (const Workload& workload : workloads) {
    const auto done = static_cast<double>(results.size());
    const TunedWorkload& tuned = results.emplace_back(
        tuneWorkload(device, workload, progress.stage(done / count, (done + 1) / count)));
    tuning.choose(workload, tuned.trials[tuned.winner].shape);
  }
  tuning.save(device);
  return results;
}

}  // namespace isofront
