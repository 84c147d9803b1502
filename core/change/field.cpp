#include "core/change/field.h"

#include <algorithm>
#include <cmath>

namespace isofront::change {
namespace {

constexpr std::size_t kSpan = 4096;
/// Each neighbour's weight beside the pixel's own. The variance is that of a Gaussian of sigma 0.58.
constexpr float kNeighbourWeight = 0.25F;
/// Flows reach three times the weight, and must fit a short.
constexpr double kMostWeight = 2.5;
/// Candidates that fill a square of 2 × this + 1 pixels a side prove a change.
constexpr int kSquareReach = 4;
/// So does a smaller square that lies this share of the way from the candidates' threshold to the proofs'.
constexpr int kSmallSquareReach = 2;
constexpr double kSmallSquareLevel = 0.3;
static_assert(kSquareReach < Field::kBorder);

std::size_t groupSize(const Job& job) {
  return job.gpuShape() ? 128 : 1;
}

Kernel ratioKernel(Job& job, const std::string& name) {
  return job.device.kernel(fieldProgram(job, {"change/ratio.cl", "change/classes.cl"}), name);
}

}  // namespace

ProgramSource fieldProgram(const Job& job, const std::vector<std::string>& files) {
  ProgramSource source{{"filters/vectors.cl", "change/field.cl"},
                       {{"PIXEL", "float"},
                        {"UNIT", std::to_string(Field::kUnit)},
                        {"LIMIT", std::to_string(Field::kLimit)},
                        {"NO_DATA", "(" + std::to_string(Field::kNoData) + ")"},
                        {"BORDER", std::to_string(Field::kBorder)},
                        {"BINS", std::to_string(Histogram::kBins)},
                        {"SPAN", std::to_string(kSpan)},
                        {"GROUP", std::to_string(groupSize(job))}}};
  source.files.append_range(files);
  return source;
}

Launch overField(const Job& job, const Field::Layout& layout) {
  const std::size_t groups = (static_cast<std::size_t>(layout.pitch) * layout.height + kSpan - 1) / kSpan;
  return Launch::linear(groups * groupSize(job), groupSize(job));
}

Field logRatio(Job& job, const Buffer& before, const Buffer& after, IntPair size, const RatioRule& rule) {
  const Field::Layout layout(size);
  Field field{layout, job.device.allocate(layout.count() * sizeof(std::int16_t))};
  ratioKernel(job, "logRatio")(job.overRows(layout.pitch, size.y + 2 * Field::kBorder), before, after, layout,
                               rule.smoothed ? kNeighbourWeight : 0, static_cast<float>(rule.gain),
                               static_cast<float>(rule.pedestal), static_cast<float>(rule.share),
                               static_cast<float>(rule.noiseFloor), field.levels);
  return field;
}

void denoise(Job& job, const Field& field, double weight) {
  if (weight <= 0) return;
  std::array<Buffer, 3> flows;
  for (Buffer& flow : flows) {
    flow = job.device.allocate(field.layout.count() * sizeof(std::int32_t));
    flow.fill(std::int32_t{0});
  }
  const Launch launch = overField(job, field.layout);
  const Kernel step = ratioKernel(job, "denoiseStep");
  const auto levels = static_cast<float>(std::min(weight, kMostWeight) * Field::kUnit);
  for (int n = 0; n < kDenoiseSteps; ++n) {
    step(launch, field.layout, field.levels, levels, static_cast<float>(n) / static_cast<float>(n + 3),
         flows[n % 2], flows[2], flows[1 - n % 2]);
  }
  ratioKernel(job, "applyFlow")(launch, field.layout, flows[2], field.levels);
}

void tally(Job& job, const Field& field, const Region& region, Histogram& histogram) {
  static_assert(Histogram::kBins * Histogram::kWidth * Field::kUnit == 65536);
  const Buffer totals = job.device.allocate(Histogram::kBins * sizeof(std::uint32_t));
  totals.fill(std::uint32_t{0});
  const std::array<IntPair, 2> box{sizeOf({{}, region.begin}), sizeOf({{}, region.end})};
  const auto groups = std::min(region.size()[1], 8 * job.device.info().computeUnits);
  ratioKernel(job, "tally")(Launch::linear(groups * groupSize(job), groupSize(job)), field.layout,
                            field.levels, box, totals);
  const auto counts = totals.read<std::uint32_t>(Histogram::kBins);
  for (int bin = 0; bin < Histogram::kBins; ++bin) histogram.counts[bin] += counts[bin];
}

Buffer classify(Job& job, const Field& field, const Thresholds& thresholds) {
  const Field::Layout& layout = field.layout;
  const auto words = static_cast<std::int32_t>(layout.count() / 32);
  const auto planes = [&] { return job.device.allocate(2 * sizeof(std::uint32_t) * words); };
  const auto level = [&](double offset) {
    return static_cast<std::int16_t>(
        std::clamp((thresholds.centre + offset) * Field::kUnit, -32767.0, 32767.0));
  };
  const auto beyond = [&](double distance) {
    Buffer marks = planes();
    ratioKernel(job, "markBeyond")(Launch::linear(words, 128), field.levels, words,
                                   std::array{level(-distance), level(distance)}, marks);
    return marks;
  };
  const Buffer candidates = beyond(thresholds.candidate);
  Buffer accepted = candidates;
  if (thresholds.proof > thresholds.candidate) {
    accepted = beyond(thresholds.proof);
    const Launch launch = Launch::linear(2 * words, 128);
    const Kernel prove = ratioKernel(job, "proveSquares");
    prove(launch, beyond(std::lerp(thresholds.candidate, thresholds.proof, kSmallSquareLevel)), 2 * words,
          layout.pitch / 32, kSmallSquareReach, accepted);
    prove(launch, candidates, 2 * words, layout.pitch / 32, kSquareReach, accepted);
    const Kernel spread = ratioKernel(job, "spread");
    Buffer next = planes();
    for (int reach = kSquareReach; reach < kClassReach; ++reach) {
      spread(launch, candidates, 2 * words, layout.pitch / 32, accepted, next);
      std::swap(accepted, next);
    }
  }
  Buffer classes = job.device.allocate(static_cast<std::size_t>(layout.width) * layout.height);
  ratioKernel(job, "paintClasses")(job.overRows(layout.width, layout.height), layout, field.levels, accepted,
                                   words, classes);
  return classes;
}

}  // namespace isofront::change
