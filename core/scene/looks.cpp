#include "core/scene/looks.h"

#include <algorithm>
#include <cmath>

#include "core/scene/tiles.h"

namespace isofront {
namespace {

constexpr std::int64_t kLooksBlock = 8;
constexpr double kMostLooks = 1000;
constexpr double kFlatVariation = 1e-6;

struct LooksBlock {
  double sum = 0;
  double variation = 0;  ///< Variance / mean².
};

/// Appends each whole block that has data.
void addBlocks(const Image& power, std::vector<LooksBlock>& blocks) {
  const Geometry& grid = power.geometry();
  const float* pixels = power.voxels<float>().data();
  constexpr double kCount = kLooksBlock * kLooksBlock;
  for (std::int64_t top = 0; top + kLooksBlock <= grid.size[1]; top += kLooksBlock) {
    for (std::int64_t left = 0; left + kLooksBlock <= grid.size[0]; left += kLooksBlock) {
      double sum = 0;
      double squares = 0;
      forEachVoxel({{left, top, 0}, {left + kLooksBlock, top + kLooksBlock, 1}}, [&](const Index& index) {
        const double value = pixels[grid.offset(index)];
        sum += value;
        squares += value * value;
      });
      const double variation = (squares * kCount / (sum * sum) - 1) * kCount / (kCount - 1);
      if (std::isfinite(variation)) blocks.push_back({sum, variation});
    }
  }
}

std::vector<LooksBlock> sampleBlocks(const Scene& scene) {
  std::vector<LooksBlock> blocks;
  for (const Region& window : sampleWindows(scene.grid(), 8 * kLooksBlock, 6))
    addBlocks(scene.power(window), blocks);
  return blocks;
}

double looksOf(std::span<const LooksBlock> blocks) {
  std::vector<double> variations;
  for (const LooksBlock& block : blocks) variations.push_back(std::max(block.variation, kFlatVariation));
  // Edges and texture only ever add variation, so the densest half of the blocks is even ground.
  std::ranges::sort(variations);
  const std::size_t half = variations.size() / 2;
  std::size_t best = 0;
  for (std::size_t first = 1; first + half < variations.size(); ++first) {
    if (variations[first + half] * variations[best] < variations[best + half] * variations[first])
      best = first;
  }
  // For gamma speckle, the typical block's variation falls short of the true one by about this much.
  const double typical = variations[best + half / 2];
  return std::clamp(1 / (typical * (1 + (1 + 4 * typical) / 64)), 0.5, kMostLooks);
}

}  // namespace

double estimateLooks(const Scene& scene) {
  std::vector<LooksBlock> blocks = sampleBlocks(scene);
  std::erase_if(blocks, [](const LooksBlock& block) { return block.variation <= kFlatVariation; });
  return blocks.empty() ? 1 : looksOf(blocks);
}

double estimateLooksOfLand(const Scene& scene) {
  std::vector<LooksBlock> blocks = sampleBlocks(scene);
  std::ranges::sort(blocks, {}, &LooksBlock::sum);
  return blocks.empty() ? kMostLooks : looksOf(std::span(blocks).subspan(blocks.size() / 2));
}

}  // namespace isofront
