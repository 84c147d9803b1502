#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/change/change.h"
#include "core/change/flicm.h"
#include "core/change/noise_floor.h"
#include "core/change/refine.h"
#include "core/change/sample.h"

namespace isofront {
namespace change {
namespace {

/// What one tile needs of its neighbours: for smoothing, denoising, classing and refining.
constexpr int kHalo = 2 + kDenoiseSteps + kClassReach + kRefineReach;
/// A strip of a turned image would span most of its rows.
constexpr std::int64_t kWarpedTileEdge = 2048;
/// A tile takes 22 bytes a pixel, and its halo and the sample take more.
constexpr std::int64_t kDeviceBytesPerPixel = 64;
/// A greater gain is reported, and between calibrated images it is change.
constexpr double kUsualGainDecibels = 3;
/// Shares of the scene's mean amplitude, and of a pixel's own.
constexpr double kPedestal = 0.06;
constexpr double kMostPedestal = 0.15;
/// plog-flicm finds its centres on the whole of a scene up to this size, and on a sample of a larger one.
constexpr std::int64_t kMostClusteredPixels = 1 << 24;

std::vector<SceneTile> tilesFor(const Device& device, const ScenePair& pair, const Parameters& parameters) {
  const std::int64_t pixels = std::min<std::int64_t>(
      {1 << 24, device.info().memoryBytes / kDeviceBytesPerPixel, device.info().largestBufferBytes / 16});
  const double edge = pair.toAfter == Affine{} ? 0 : std::min<double>(kWarpedTileEdge, std::sqrt(pixels));
  return sceneTiles(pair.before->grid(), kHalo,
                    static_cast<std::int64_t>(parameters.find(kSceneTile).value_or(edge)), pixels);
}

Field ratiosOf(Job& job, const ScenePair& pair, const Region& region, const RatioRule& rule) {
  const Windows window = Windows::of(region);
  const Buffer before = gather(job, *pair.before, {}, window).power;
  return logRatio(job, before, gather(job, *pair.after, pair.toAfter, window).power, window.size, rule);
}

void keep(Job& job, const Field& field, ChangeEvidence& evidence) {
  evidence.fields.push_back(job.transfer([&] {
    Image levels(sceneGrid(std::int64_t(field.layout.count()), 1), PixelType::Int16);
    field.levels.readBytes(levels.bytes());
    return levels;
  }));
}

double shareDone(const ChangeEvidence& evidence) {
  return static_cast<double>(evidence.fields.size()) / static_cast<double>(evidence.tiles.size());
}

void measureByFlicm(Job& job, const ScenePair& pair, const Sample& sample, ChangeEvidence& evidence,
                    const Progress& progress) {
  // The published offset of 1 suits grey levels. It would swamp calibrated amplitudes.
  const auto [before, after] = meanAmplitudes(sample);
  const double mean = (before + after) / 2;
  const RatioRule rule{.smoothed = false, .noiseFloor = mean > 2 ? 1 : std::max(mean / 100, 1e-30)};
  evidence.thresholds = {0, 0.5, 0.5};

  const bool whole = evidence.grid.voxelCount() <= kMostClusteredPixels;
  const bool once = whole && evidence.tiles.size() == 1;
  const Field clustered = whole ? ratiosOf(job, pair, evidence.grid.region(), rule)
                                : takeSample(job, pair, 127, 24, progress.stage(0, 0)).ratios(job, rule);
  const Clustering clustering = cluster(job, clustered, progress.stage(0, once ? 1 : 0.1));
  evidence.iterations = std::ssize(clustering.centres);
  if (once) return keep(job, clustered, evidence);
  for (const SceneTile& tile : evidence.tiles) {
    const Field field = ratiosOf(job, pair, tile.padded, rule);
    repeatClustering(job, field, clustering, kHalo - kRefineReach);
    keep(job, field, evidence);
    progress.stage(0.1, 1).report(shareDone(evidence));
  }
}

/// The pedestal damps great ratios, and leaves small ones as they are on ground of any brightness. Only near
/// the noise floor do ratios mean little.
RatioRule ruleFor(const Sample& sample, double gain) {
  const double factor = std::exp(-gain);
  const auto [before, after] = meanAmplitudes(sample);
  return {.gain = factor,
          .pedestal = kPedestal * (before + after * factor) / 2,
          .share = kMostPedestal,
          .noiseFloor = std::max(estimateNoiseFloor(sample, factor), 1e-30)};
}

void measureByRatioTest(Job& job, const ScenePair& pair, const Sample& sample, const Parameters& parameters,
                        ChangeEvidence& evidence, const Progress& progress) {
  std::optional<double> known = parameters.find(change_setting::kGain);
  double gain = known ? *known / kDecibelsPerRatio : estimateGain(sample);
  if (!known && pair.before->info().calibrated && pair.after->info().calibrated &&
      std::abs(gain) * kDecibelsPerRatio > kUsualGainDecibels)
    known = gain = 0;
  const RatioRule rule = ruleFor(sample, gain);
  const double speckle = estimateSpeckle(job, sample, rule);

  Histogram ratios;
  for (const SceneTile& tile : evidence.tiles) {
    const Field field = ratiosOf(job, pair, tile.padded, rule);
    denoise(job, field, parameters.number(change_setting::kSmoothing) * speckle);
    const Index corner{tile.core.begin[0] - tile.padded.begin[0], tile.core.begin[1] - tile.padded.begin[1],
                       0};
    tally(job, field, {corner, {corner[0] + tile.core.size()[0], corner[1] + tile.core.size()[1], 1}},
          ratios);
    keep(job, field, evidence);
    progress.report(shareDone(evidence));
  }

  Unchanged unchanged = findUnchanged(ratios, speckle);
  if (known) unchanged.centre = 0;
  evidence.thresholds = chooseThresholds(ratios, unchanged, speckle);
  evidence.gainDecibels = (gain + unchanged.centre) * kDecibelsPerRatio;
  evidence.speckleDecibels = speckle * kDecibelsPerRatio;
  if (!known && std::abs(evidence.gainDecibels) > kUsualGainDecibels) {
    evidence.warnings.push_back(fmt::format(
        "The later image is {:.1f} dB {} overall, which was taken as a difference in calibration. If all the "
        "ground changed, set the gain to 0.",
        std::abs(evidence.gainDecibels), evidence.gainDecibels > 0 ? "brighter" : "darker"));
  }
}

}  // namespace
}  // namespace change

ChangeEvidence measureChange(Device& device, const ScenePair& pair, const Parameters& parameters,
                             const Progress& progress) {
  change::Job job(device);
  ChangeEvidence evidence{.grid = pair.before->grid(), .tiles = change::tilesFor(device, pair, parameters)};
  const change::Sample sample = change::takeSample(job, pair, 32, 16, progress);
  if (isPublishedMethod(parameters)) {
    change::measureByFlicm(job, pair, sample, evidence, progress);
  } else {
    change::measureByRatioTest(job, pair, sample, parameters, evidence, progress);
  }
  evidence.solveSeconds = job.solveSeconds();
  return evidence;
}

}  // namespace isofront
