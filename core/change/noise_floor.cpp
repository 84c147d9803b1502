#include "core/change/noise_floor.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace isofront::change {
namespace {

constexpr int kFloorBlock = 8;
/// Dark ground may scatter this many times as much as typical ground.
constexpr double kScatterAllowed = 1.25;
constexpr std::size_t kFewestBlocks = 8;
/// Shares of the mean amplitude: the highest floor, and that for each share of zeros.
constexpr double kHighestFloor = 0.27;
constexpr double kFloorPerZeros = 6;
/// A share of the mean amplitude that lies opposite zeros.
constexpr double kFloorPerOpposite = 0.5;

struct Block {
  double amplitude = 0;
  double scatter = 0;  ///< Of the pixels' differences over their sums, each image over its own mean.
};

std::vector<Block> blocksOf(const Sample& sample, double gain) {
  constexpr int kPixels = kFloorBlock * kFloorBlock;
  const IntPair size = sample.windows.stacked();
  std::vector<Block> blocks;
  for (int top = 0; top < size.y; top += kFloorBlock) {
    for (int left = 0; left < size.x; left += kFloorBlock) {
      const auto at = [&](int n) {
        return static_cast<std::size_t>(top + n / kFloorBlock) * size.x + left + n % kFloorBlock;
      };
      float before = 0;
      float after = 0;
      for (int n = 0; n < kPixels; ++n) {
        before += sample.beforeAmplitudes[at(n)];
        after += sample.afterAmplitudes[at(n)];
      }
      if (!std::isnormal(before) || !std::isnormal(after)) continue;
      float squares = 0;
      for (int n = 0; n < kPixels; ++n) {
        const float a = sample.beforeAmplitudes[at(n)] / before;
        const float b = sample.afterAmplitudes[at(n)] / after;
        const float contrast = (a - b) / (a + b + 1e-20F);
        squares += contrast * contrast;
      }
      blocks.push_back({(before + gain * after) / (2 * kPixels), std::sqrt(squares / kPixels)});
    }
  }
  return blocks;
}

Block medianOf(std::vector<Block> blocks) {
  const auto middle = blocks.begin() + std::ssize(blocks) / 2;
  Block median;
  for (const auto part : {&Block::amplitude, &Block::scatter}) {
    std::ranges::nth_element(blocks, middle, {}, part);
    median.*part = *middle.*part;
  }
  return median;
}

/// A floor f leaves the share A / (A + f) of the scatter at the amplitude A.
double floorForScatter(const std::vector<Block>& blocks) {
  if (blocks.empty()) return 0;
  const Block typical = medianOf(blocks);
  const double allowed = kScatterAllowed * typical.scatter;
  std::map<int, std::vector<Block>> octaves;
  for (const Block& block : blocks) octaves[std::ilogb(block.amplitude / typical.amplitude)].push_back(block);
  double floor = 0;
  for (const auto& [octave, members] : octaves) {
    if (octave >= -1 || members.size() < kFewestBlocks) continue;
    const auto [amplitude, scatter] = medianOf(members);
    const double room = allowed * typical.amplitude - scatter * amplitude;
    floor = std::max(floor, amplitude * typical.amplitude * (scatter - allowed) / std::max(room, 1e-30));
  }
  return floor;
}

/// Zeros in one image alone show what is clipped. Those in both may be true.
double floorForZeros(const Sample& sample, double gain, double mean) {
  double all = 0;
  double count = 0;
  double opposite = 0;
  for (std::size_t n = 0; n < sample.beforeAmplitudes.size(); ++n) {
    const float before = sample.beforeAmplitudes[n];
    const float after = sample.afterAmplitudes[n];
    all += std::isnan(before) ? 0 : 1;
    if ((before == 0) == (after == 0)) continue;
    ++count;
    opposite += before + gain * after;
  }
  return std::min(kFloorPerOpposite * opposite / std::max(count, 1.0), kFloorPerZeros * count / all * mean);
}

}  // namespace

double estimateNoiseFloor(const Sample& sample, double gain) {
  const auto [before, after] = meanAmplitudes(sample);
  const double mean = (before + gain * after) / 2;
  return std::min(std::max(floorForScatter(blocksOf(sample, gain)), floorForZeros(sample, gain, mean)),
                  kHighestFloor * mean);
}

}  // namespace isofront::change
