#include "core/change/align/detail.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/change/field.h"

namespace isofront::change {
namespace {

/// Detail is the texture less this blur of it, and its deviation is taken over the next.
constexpr double kBackgroundSigma = 1.5;
constexpr double kDeviationSigma = 3;
constexpr double kDirectionSigma = 1.5;
/// Less than the speckle of a thousand looks leaves at any scale.
constexpr float kFlatEnergy = 1e-8F;
constexpr std::int32_t kSmallestLevel = 12;

/// As in kernels/change/detail.cl.
enum class BlurMode : std::int32_t { Plain, Roots, Squares, Logarithm, Subtract, Normalise };

struct Blur {
  double sigma = 0;
  BlurMode first = BlurMode::Plain;
  BlurMode last = BlurMode::Plain;
  float perTypical = 0;

  void operator()(Job& job, const Windows& windows, const Buffer& source, const Buffer& target,
                  std::int32_t from = 0, std::int32_t to = 0) const {
    const Kernel blur = detailKernel(job, "blurAlong");
    const IntPair all = windows.stacked();
    const Launch launch = job.overRows(all.x, all.y);
    const auto radius = static_cast<std::int32_t>(std::lround(2.6 * sigma));
    const auto fall = static_cast<float>(std::exp(-0.5 / (sigma * sigma)));
    const Buffer between = job.device.allocate(all.area() * sizeof(float));
    blur(launch, source, from, windows.size, IntPair{1, 0}, radius, fall, first, 0.0F, Buffer(), between, 0);
    blur(launch, between, 0, windows.size, IntPair{0, 1}, radius, fall, last, perTypical,
         last >= BlurMode::Subtract ? source : Buffer(), target, to);
  }
};

}  // namespace

Kernel detailKernel(Job& job, const std::string& name) {
  ProgramSource source = fieldProgram(job, {"change/plane.cl", "change/detail.cl"});
  source.defines.insert(
      {{"RIM", std::to_string(kFrameRim)}, {"FLAT_ENERGY", fmt::format("{:e}f", kFlatEnergy)}});
  return job.device.kernel(source, name);
}

void blurImage(Job& job, const Buffer& source, std::int32_t from, const Buffer& target, std::int32_t to,
               IntPair size, double sigma) {
  Blur{sigma}(job, {{Index{}}, size}, source, target, from, to);
}

Detail::Detail(Job& job, Windows of, Gathered gathered)
    : windows(std::move(of)), source(std::move(gathered)) {
  for (Buffer* buffer : {&texture, &values, &energy})
    *buffer = job.device.allocate(windows.stacked().area() * sizeof(float));
  const auto perTypical = static_cast<float>(1 / std::sqrt(source.typical));
  Blur{kTextureSigma, BlurMode::Roots, BlurMode::Logarithm, perTypical}(job, windows, source.power, texture);
  Blur{kBackgroundSigma, BlurMode::Plain, BlurMode::Subtract}(job, windows, texture, energy);
  Blur{kDeviationSigma, BlurMode::Squares, BlurMode::Normalise}(job, windows, energy, values);
}

Detail Detail::shrunk(Job& job, std::int32_t factor) const {
  const Windows small{
      windows.corners, {windows.size.x / factor, windows.size.y / factor}, windows.step * factor};
  const IntPair all = small.stacked();
  const Gathered means{job.device.allocate(all.area() * sizeof(float)), source.typical};
  detailKernel(job, "shrink")(job.overRows(all.x, all.y), source.power, windows.size, factor, small.size,
                              means.power);
  return {job, small, means};
}

Detail Detail::directions(Job& job) const {
  Detail result = *this;
  result.windows.corners.push_back(windows.corners.front());
  for (Buffer* buffer : {&result.texture, &result.values, &result.energy})
    *buffer = job.device.allocate(result.windows.stacked().area() * sizeof(float));
  detailKernel(job, "squareGradients")(job.overRows(windows.size.x, windows.size.y), values, windows.size,
                                       result.values);
  Blur{kDirectionSigma}(job, result.windows, result.values, result.texture);
  Blur{4 * kDirectionSigma, BlurMode::Plain, BlurMode::Subtract}(job, result.windows, result.texture,
                                                                 result.energy);
  Blur{3 * kDirectionSigma, BlurMode::Squares, BlurMode::Normalise}(job, result.windows, result.energy,
                                                                    result.values);
  return result;
}

double Detail::typicalEnergy() const {
  double sum = 0;
  double count = 0;
  for (const float value : energy.read<float>(windows.stacked().area())) {
    if (std::isnan(value) || value < kFlatEnergy) continue;
    sum += std::log(value);
    ++count;
  }
  return count > 0 ? std::exp(sum / count) : NAN;
}

std::vector<Level> pyramidOver(Job& job, Level finest) {
  const auto side = [](const Detail& detail) {
    return std::min(detail.windows.size.x, detail.windows.size.y);
  };
  std::vector<Level> levels{std::move(finest)};
  while (std::min(side(levels.back().before), side(levels.back().after)) >= 2 * kSmallestLevel)
    levels.push_back({levels.back().before.shrunk(job, 2), levels.back().after.shrunk(job, 2)});
  return levels;
}

}  // namespace isofront::change
