#include "core/sar/water_threshold.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <expected>
#include <numeric>
#include <ranges>

#include "core/filters/radar/radar.h"
#include "core/sar/water_speckle.h"
#include "core/scene/sample.h"
#include "core/scene/tiles.h"

namespace isofront {
namespace {

constexpr double kCrossPolarisedWater = -22;
/// Most land is above this when co-polarised, and below when cross-polarised.
constexpr double kBrightestCrossPolarised = -12;
/// Only towns are brighter when cross-polarised, but so is most land whose amplitudes are taken as power.
constexpr double kImplausibleCrossPolarised = -10;

/// Water is at least this many dB darker than land.
constexpr double kLeastGap = 5;

constexpr std::int64_t kWindowEdge = 64;
/// Windows are blurred as one image, with rows of no data between them.
constexpr std::int64_t kPitch = (kWindowEdge + 8) * kWindowEdge;

/// A threshold, or why there is none.
using FoundThreshold = std::expected<double, std::string>;

/// The blurred levels of windows all over the scene, kPitch pixels apart.
Image blurredSample(Device& device, const Scene& scene) {
  const std::vector<Region> windows = sampleWindows(scene.grid(), kWindowEdge, 20);
  Image strip(sceneGrid(kWindowEdge, std::ssize(windows) * kPitch / kWindowEdge), PixelType::Float32);
  std::ranges::fill(strip.voxels<float>(), NAN);
  for (std::size_t n = 0; n < windows.size(); ++n)
    scene.read(windows[n], &strip.voxels<float>()[n * kPitch], kWindowEdge);
  const DeviceImage levels = convertUnits(device, upload(device, strip), scene.info().units,
                                          SarUnits::Decibels, floorDecibels(scene));
  return download(applyFilter(device, levels, parseFilterStep("gaussian:sigma=1.5")));
}

/// Those of each window, in rising order.
std::vector<std::vector<float>> blurredWindows(Device& device, const Scene& scene) {
  const Image blurred = blurredSample(device, scene);
  std::vector<std::vector<float>> sorted(blurred.geometry().voxelCount() / kPitch);
  for (std::size_t n = 0; n < sorted.size(); ++n) {
    std::ranges::copy_if(blurred.voxels<float>().subspan(n * kPitch, kPitch), std::back_inserter(sorted[n]),
                         [](float level) { return !std::isnan(level); });
    std::ranges::sort(sorted[n]);
  }
  return sorted;
}

struct TwoModes {
  double dark = 0;
  double bright = 0;
};

/// Otsu's two classes, if they are as distinct as water is from land.
std::optional<TwoModes> modesOf(const std::vector<float>& sorted) {
  // Otsu's split explains 64% of the variance of one normal mode, and 75% of that of an even spread.
  constexpr double kLeastExplained = 0.77;
  if (std::ssize(sorted) < kWindowEdge * kWindowEdge / 8) return {};
  const auto count = static_cast<double>(sorted.size());
  const double mean = std::reduce(sorted.begin(), sorted.end(), 0.0) / count;
  double variance = 0;
  double best = 0;
  double sum = 0;
  double below = 0;
  TwoModes modes;
  for (const float level : sorted) {
    variance += (level - mean) * (level - mean) / count;
    sum += level - mean;
    ++below;
    if (std::min(below, count - below) < count / 20) continue;
    if (const double between = sum * sum / (below * (count - below)); between > best) {
      best = between;
      modes = {mean + sum / below, mean - sum / (count - below)};
    }
  }
  if (best < kLeastExplained * variance || modes.bright - modes.dark < kLeastGap) return {};
  return modes;
}

FoundThreshold thresholdBetweenModes(Device& device, const Scene& scene) {
  const auto windows = blurredWindows(device, scene);
  if (std::ranges::all_of(windows, [](const auto& levels) { return levels.empty(); })) failWithoutData(scene);
  std::vector<TwoModes> found;
  for (const std::vector<float>& levels : windows) {
    if (const auto modes = modesOf(levels)) found.push_back(*modes);
  }
  const std::string subject = fmt::format("'{}' is not calibrated", scene.info().name);
  constexpr const char* kRemedy = "Give a threshold in dB (--threshold), or segment the water from seeds";
  if (found.empty())
    return std::unexpected(
        fmt::format("{}, and no part of it shows water beside land. {}.", subject, kRemedy));
  // A town beside fields has two modes too, so only the windows with the darkest ones count.
  std::ranges::sort(found, {}, &TwoModes::dark);
  const double darkest = found[found.size() / 4].dark;
  std::vector<double> middles;
  for (const TwoModes& modes : found) {
    if (modes.dark < darkest + 3) middles.push_back((modes.dark + modes.bright) / 2);
  }
  std::ranges::sort(middles);
  const double threshold = middles[middles.size() / 2];
  std::int64_t wet = 0;
  std::int64_t all = 0;
  for (const std::vector<float>& levels : windows) {
    wet += std::ranges::lower_bound(levels, threshold) - levels.begin();
    all += std::ssize(levels);
  }
  if (4 * wet > 3 * all) {
    return std::unexpected(
        fmt::format("{}, and most of it is below {:.1f} dB: that is either water, or land beside a town. {}.",
                    subject, threshold, kRemedy));
  }
  return threshold;
}

/// The level in dB that four fifths of the scene lie below.
double levelOfLand(Device& device, const Scene& scene) {
  std::vector<float> levels;
  for (const std::vector<float>& window : blurredWindows(device, scene)) levels.append_range(window);
  if (levels.empty()) return kDarkestDecibels;
  const auto land = levels.begin() + std::ssize(levels) * 4 / 5;
  std::nth_element(levels.begin(), land, levels.end());
  return *land;
}

FoundThreshold ownThreshold(Device& device, const DateBands& date, Warnings& warnings) {
  const Scene& band = *date.band;
  const SceneInfo& info = band.info();
  if (!info.calibrated) {
    const FoundThreshold threshold = thresholdBetweenModes(device, band);
    if (!threshold) return threshold;
    warnings.push_back(
        fmt::format("'{}' is not calibrated, so its threshold of {:.1f} dB was found from its own shores. "
                    "Check the result.",
                    info.name, *threshold));
    return threshold;
  }
  bool cross = isCrossPolarised(info.polarisation());
  if (info.unitsGuessed && info.units == SarUnits::Power) {
    if (cross && levelOfLand(device, band) > kImplausibleCrossPolarised) {
      throw Error(
          fmt::format("'{}' does not state its units, and as power its {} band would be as bright as a town. "
                      "It may hold amplitudes: set --units to amplitude or power.",
                      info.name, info.polarisation()));
    }
    warnings.push_back(
        fmt::format("'{}' was taken as power. If it holds amplitudes, set its units.", info.name));
  }
  if (info.polarisation().empty()) {
    cross = levelOfLand(device, band) < kBrightestCrossPolarised;
    warnings.push_back(
        fmt::format("The polarisation of '{}' is unknown. By its brightness it was taken as {}.", info.name,
                    cross ? "VH" : "VV"));
  }
  if (!cross) {
    warnings.emplace_back(
        "Water that wind has roughened is bright in VV and HH, and is missed without a VH or HV band.");
  }
  return kCrossPolarisedWater + (cross ? 0 : kCoPolarisedRise) - allowForSpeckle(date).decibels;
}

/// The threshold of `known`, moved by how much brighter `band` is on its land. Nothing if `band` may be all
/// water.
std::optional<double> borrowedThreshold(Device& device, const Scene& band, const Scene& known,
                                        double threshold, Warnings& warnings) {
  const Image own = blurredSample(device, band);
  const Image other = blurredSample(device, known);
  std::vector<float> gains;
  for (const auto [level, knownLevel] : std::views::zip(own.voxels<float>(), other.voxels<float>())) {
    if (knownLevel > threshold && !std::isnan(level)) gains.push_back(level - knownLevel);
  }
  if (gains.empty()) return {};
  const auto gain = gains.begin() + std::ssize(gains) / 2;
  std::ranges::nth_element(gains, gain);
  if (*gain < -kLeastGap) return {};
  warnings.push_back(
      fmt::format("'{}' is not calibrated and shows no shore, so its threshold of {:.1f} dB is that of '{}', "
                  "moved by their difference on land, {:+.1f} dB. Check the result.",
                  band.info().name, threshold + *gain, known.info().name, *gain));
  return threshold + *gain;
}

}  // namespace

void failWithoutData(const Scene& scene) {
  throw Error(
      fmt::format("'{}' holds no data where water was to be found: every pixel is NaN or marked as no data.",
                  scene.info().name));
}

WaterThresholds chooseWaterThresholds(Device& device, const DateBands& date, const DateBands& before,
                                      Warnings& warnings) {
  const FoundThreshold later = ownThreshold(device, date, warnings);
  const FoundThreshold earlier = before.band ? ownThreshold(device, before, warnings) : later;
  if (later && earlier) return {*later, *earlier};
  if (later) {
    if (const auto borrowed = borrowedThreshold(device, *before.band, *date.band, *later, warnings))
      return {*later, *borrowed};
  } else if (earlier) {
    if (const auto borrowed = borrowedThreshold(device, *date.band, *before.band, *earlier, warnings))
      return {*borrowed, *earlier};
  }
  throw Error(later ? earlier.error() : later.error());
}

}  // namespace isofront
