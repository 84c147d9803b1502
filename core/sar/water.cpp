#include "core/sar/water.h"

#include <algorithm>
#include <cmath>

#include "core/base/stopwatch.h"
#include "core/filters/radar/radar.h"
#include "core/levelset/solver.h"
#include "core/sar/water_speckle.h"
#include "core/sar/water_threshold.h"

namespace isofront {
namespace {

/// The front moves at full speed this many dB from the threshold.
constexpr float kFullSpeedDecibels = 3;
/// How far the level set can move a shore, in pixels.
constexpr double kRefiningTime = 2;
/// Darker pixels count as this far below the threshold, or zeros would spread over their shores in the blur.
constexpr double kDeepestDecibels = 13;

/// Finds the water of one date, a tile at a time.
class WaterFinder {
 public:
  WaterFinder(Device& device, DateBands date, double threshold, const Parameters& parameters)
      : device_(device),
        date_(std::move(date)),
        smoothness_(parameters.number(water_setting::kSmoothness)),
        threshold_(threshold) {
    const auto given = parameters.find(water_setting::kSigma);
    sigma_ = given ? *given : allowForSpeckle(date_).sigma;
    // Raw bands have gains of their own.
    if (!date_.band->info().calibrated) date_.coPolarised = nullptr;
  }

  [[nodiscard]] double sigma() const { return sigma_; }
  [[nodiscard]] std::vector<std::string> bandNames() const {
    std::vector<std::string> names;
    for (const ScenePointer& band : {date_.band, date_.coPolarised}) {
      if (band && !band->info().bands.empty()) names.push_back(band->info().bands[band->info().band]);
    }
    return names;
  }
  [[nodiscard]] double readingSeconds() const { return readingSeconds_; }
  [[nodiscard]] bool sawData() const { return sawData_; }
  /// The blur's reach, and the level set's with the spread of its curvature.
  [[nodiscard]] std::int64_t halo() const {
    return std::llround(4 * sigma_ + (smoothness_ > 0 ? 8 * kRefiningTime : 1));
  }

  /// 1 for water, 0 for land, or ClassMap::kNoData.
  Image find(const Region& window, const Progress& progress) {
    const Image values = read(*date_.band, window);
    const std::span<const float> levels = values.voxels<float>();
    Image wet(values.geometry(), PixelType::UInt8);
    if (std::ranges::any_of(levels, [](float value) { return !std::isnan(value); })) {
      sawData_ = true;
      wet = classify(values, window, progress);
    }
    const std::span<std::uint8_t> classes = wet.voxels<std::uint8_t>();
    std::ranges::transform(classes, levels, classes.begin(), [](std::uint8_t found, float value) {
      return std::isnan(value) ? ClassMap::kNoData : found;
    });
    return wet;
  }

 private:
  Image read(const Scene& scene, const Region& window) {
    const Stopwatch clock;
    Image values = scene.values(window);
    readingSeconds_ += clock.seconds();
    return values;
  }

  DeviceImage blurred(const Image& values, SarUnits units, double threshold) {
    const DeviceImage levels = convertUnits(device_, upload(device_, values), units, SarUnits::Decibels,
                                            static_cast<float>(threshold - kDeepestDecibels));
    return applyFilter(device_, levels, {"gaussian", Parameters().set(filter_setting::kSigma, sigma_)});
  }

  Image classify(const Image& values, const Region& window, const Progress& progress) {
    const Geometry& grid = values.geometry();
    const DeviceImage first = blurred(values, date_.band->info().units, threshold_);
    DeviceImage second;
    if (date_.coPolarised)
      second = blurred(read(*date_.coPolarised, window), date_.coPolarised->info().units,
                       threshold_ + kCoPolarisedRise);
    const DeviceImage chance = allocateImage(device_, grid, PixelType::Float32);
    const DeviceImage wet = allocateImage(device_, grid, PixelType::UInt8);
    const bool gpu = device_.shape() == KernelShape::Gpu;
    const int span = gpu ? 1 : 2048;
    const std::int64_t each = span * device_.lanes();
    device_.kernel({{"filters/vectors.cl", "sar/water.cl"}, {{"PIXEL", "float"}}}, "weighWater")(
        Launch::linear((grid.voxelCount() + each - 1) / each, gpu ? 256 : 1), first.buffer, second.buffer,
        static_cast<float>(threshold_), static_cast<float>(threshold_ + kCoPolarisedRise), kFullSpeedDecibels,
        grid.voxelCount(), span, chance.buffer, wet.buffer);
    const Mask start = Mask::whereNonZero(download(wet));
    progress.report(0.3);
    if (smoothness_ == 0 || start.insideCount() == 0) return start.image();
    return refined(start, download(chance), progress.stage(0.3, 1));
  }

  /// The time and its step are fixed, so that the result does not depend on what else is in the tile.
  Image refined(const Mask& start, const Image& chance, const Progress& progress) {
    Parameters parameters;
    parameters.set(setting::kModel, "map").set(setting::kLevel, 0.5).set(setting::kSmoothness, smoothness_);
    parameters.set(setting::kTime, kRefiningTime)
        .set(setting::kFixedStep, kRefiningTime / std::ceil(kRefiningTime * (1.5 + 4.1 * smoothness_)));
    Solver solver(device_, chance);
    solver.start({.start = start}, parameters);
    solver.run(progress);
    return solver.mask().image();
  }

  Device& device_;
  DateBands date_;
  double smoothness_;
  double threshold_;
  double sigma_ = 0;
  double readingSeconds_ = 0;
  bool sawData_ = false;
};

/// 1 for new water, 2 for permanent and 3 for receded.
std::uint8_t floodClass(std::uint8_t now, std::uint8_t before) {
  return std::max(now, before) == ClassMap::kNoData ? ClassMap::kNoData : before != 0 ? 3 - now : now;
}

}  // namespace

const ParameterList& water_setting::all() {
  static const ParameterList kAll = {&kThreshold, &kSigma, &kSmoothness};
  return kAll;
}

WaterResult mapWater(Device& device, const DateBands& date, const DateBands& before,
                     const Parameters& parameters, const Progress& progress) {
  constexpr std::array<std::uint8_t, 3> kBlue = {38, 132, 255};
  const Stopwatch clock;
  const double built = device.buildSeconds();
  const Geometry& grid = date.band->grid();
  const std::vector<MapClass> flood{
      {"New water", {255, 92, 64}}, {"Permanent water", kBlue}, {"Receded water", {240, 200, 60}}},
      water{{"Water", kBlue}};
  WaterResult result{.map = ClassMap(grid, before.band ? flood : water)};
  const auto given = parameters.find(water_setting::kThreshold);
  const WaterThresholds thresholds =
      given ? WaterThresholds{*given, *given} : chooseWaterThresholds(device, date, before, result.warnings);
  WaterFinder finder(device, date, thresholds.date, parameters);
  std::optional<WaterFinder> earlier;
  if (before.band) earlier.emplace(device, before, thresholds.before, parameters);

  const auto tiles = sceneTiles(grid, std::max(finder.halo(), earlier ? earlier->halo() : 0),
                                std::llround(parameters.find(kSceneTile).value_or(0)));
  const double share = 1 / static_cast<double>(tiles.size() * (earlier ? 2 : 1));
  double done = 0;
  const auto find = [&](WaterFinder& of, const SceneTile& tile) {
    progress.report(done);
    done += share;
    return of.find(tile.padded, progress.stage(done - share, done));
  };
  for (const SceneTile& tile : tiles) {
    Image found = find(finder, tile);
    const std::span<std::uint8_t> classes = found.voxels<std::uint8_t>();
    if (earlier)
      std::ranges::transform(classes, find(*earlier, tile).voxels<std::uint8_t>(), classes.begin(),
                             floodClass);
    result.map.put(tile, classes);
  }
  if (!finder.sawData()) failWithoutData(*date.band);
  if (earlier && !earlier->sawData()) failWithoutData(*before.band);
  // Both dates may have given the same warning.
  result.warnings.erase(std::unique(result.warnings.begin(), result.warnings.end()), result.warnings.end());
  result.threshold = thresholds.date;
  result.sigma = finder.sigma();
  result.bands = finder.bandNames();
  if (earlier) result.bandsBefore = earlier->bandNames();
  result.solveSeconds = clock.seconds() - (device.buildSeconds() - built) - finder.readingSeconds() -
                        (earlier ? earlier->readingSeconds() : 0);
  return result;
}

}  // namespace isofront
