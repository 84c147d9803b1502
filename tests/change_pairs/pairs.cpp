#include "tests/change_pairs/pairs.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "core/io/medical/read.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"

namespace isofront::test {
namespace {

/// Between 0 and 1.
double hashed(std::int64_t i, std::int64_t j, std::uint64_t salt) {
  std::uint64_t bits = (i * 0x9e3779b97f4a7c15U) ^ (j * 0xc2b2ae3d27d4eb4fU) ^ (salt * 0x165667b19e3779f9U);
  for (int round = 0; round < 2; ++round) bits = (bits ^ (bits >> 31)) * 0xbf58476d1ce4e5b9U;
  return static_cast<double>(bits >> 40) / (1 << 24);
}

}  // namespace

Terrain fieldsTerrain(std::uint32_t seed, double size, double contrast) {
  return [=](PlanePoint point) {
    point /= size;
    double nearest = INFINITY;
    std::array<std::int64_t, 2> field{};
    for (int n = 0; n < 4; ++n) {
      const auto i = static_cast<std::int64_t>(std::floor(point.real())) + n % 2;
      const auto j = static_cast<std::int64_t>(std::floor(point.imag())) + n / 2;
      const PlanePoint site =
          PlanePoint(i, j) + 0.7 * PlanePoint(hashed(i, j, 3 * seed) - 0.5, hashed(i, j, 3 * seed + 1) - 0.5);
      if (std::norm(site - point) >= nearest) continue;
      nearest = std::norm(site - point);
      field = {i, j};
    }
    return 100 * std::exp(contrast * std::sqrt(12) * (hashed(field[0], field[1], 3 * seed + 2) - 0.5));
  };
}

Terrain imageTerrain(const Image& image) {
  return [image](PlanePoint point) {
    double sum = 0;
    for (int n = 0; n < 4; ++n) {
      const Index pixel{static_cast<std::int64_t>(std::floor(point.real())) + n % 2,
                        static_cast<std::int64_t>(std::floor(point.imag())) + n / 2, 0};
      const PlanePoint offset = point - PlanePoint(pixel[0], pixel[1]);
      if (image.geometry().contains(pixel))
        sum += image.at(pixel) * (1 - std::abs(offset.real())) * (1 - std::abs(offset.imag()));
    }
    return sum;
  };
}

Image speckled(const Terrain& ground, const Size& size, double looks, std::uint32_t seed,
               const Affine& toGround) {
  std::mt19937 random(seed);
  std::gamma_distribution<float> speckle(static_cast<float>(looks), static_cast<float>(1 / looks));
  return makeImage(sceneGrid(size[0], size[1]), PixelType::Float32, [&](const Index& pixel) {
    return ground(toGround(PlanePoint(pixel[0], pixel[1]))) * std::sqrt(speckle(random));
  });
}

Image movedImage(const Image& image, const Affine& move) {
  return makeImage(image.geometry(), PixelType::Float32,
                   [ground = imageTerrain(image), back = move.inverse()](const Index& pixel) {
                     return ground(back(PlanePoint(pixel[0], pixel[1])));
                   });
}

Affine similarity(const Size& size, PlanePoint shift, double degrees, double scale) {
  const PlanePoint middle = PlanePoint(size[0] - 1, size[1] - 1) / 2.0;
  const PlanePoint turn = std::polar(scale, degrees * std::numbers::pi / 180);
  return {middle - turn * middle + shift, turn};
}

double worstMiss(const Affine& found, const Affine& truth, const Size& before, const Size& after) {
  constexpr int kSteps = 64;
  double worst = 0;
  forEachVoxel({{}, {kSteps + 1, kSteps + 1, 1}}, [&](const Index& at) {
    const PlanePoint point = PlanePoint(at[0] * (before[0] - 1), at[1] * (before[1] - 1)) / double{kSteps};
    if (Region{{}, {after}}.contains(
            {std::llround(truth(point).real()), std::llround(truth(point).imag()), 0}))
      worst = std::max(worst, std::abs(found(point) - truth(point)));
  });
  return worst;
}

ScenePair LabelledPair::scenes() const {
  return {sceneOf(before, SarUnits::Amplitude), sceneOf(after, SarUnits::Amplitude)};
}

LabelledPair LabelledPair::cropped(const Region& region) const {
  return {name, before.cropped(region), after.cropped(region),
          Mask::whereNonZero(truth.image().cropped(region))};
}

LabelledPair syntheticPair(const Terrain& ground, const Size& size, double looks, double share,
                           double decibels, std::uint32_t seed) {
  const double side = std::sqrt(share);
  const auto changed = [&](PlanePoint point) {
    const double x = point.real() / static_cast<double>(size[0]) - 0.4 * (1 - side);
    const double y = point.imag() / static_cast<double>(size[1]) - 0.7 * (1 - side);
    return x >= 0 && x < side && y >= 0 && y < side;
  };
  const double factor = std::pow(10, decibels / 20);
  const Terrain later = [&](PlanePoint point) { return ground(point) * (changed(point) ? factor : 1); };
  return {"synthetic", speckled(ground, size, looks, 2 * seed), speckled(later, size, looks, 2 * seed + 1),
          makeMask(sceneGrid(size[0], size[1]),
                   [&](const Index& at) { return changed(PlanePoint(at[0], at[1])); })};
}

std::vector<LabelledPair> classicPairs() {
  std::vector<LabelledPair> pairs;
  for (const char* name : {"ottawa", "bern", "san_francisco", "farmland_c", "farmland_d"}) {
    const auto read = [&](const char* file) {
      return readImage(dataFolder() / "sar/change" / name / file).image;
    };
    const Image truth = read("truth.png");
    pairs.push_back({name, read("before.png"), read("after.png"),
                     makeMask(truth.geometry(), [&](const Index& pixel) { return truth.at(pixel) > 127; })});
  }
  return pairs;
}

std::vector<LabelledPair> unchangedCrops(const LabelledPair& pair, std::int64_t stride) {
  constexpr std::int64_t kEdge = 64;
  std::vector<LabelledPair> crops;
  const Size& size = pair.truth.geometry().size;
  for (std::int64_t j = 0; j + kEdge <= size[1]; j += stride) {
    for (std::int64_t i = 0; i + kEdge <= size[0]; i += stride) {
      LabelledPair crop = pair.cropped({{i, j, 0}, {i + kEdge, j + kEdge, 1}});
      if (crop.truth.insideCount() == 0) crops.push_back(std::move(crop));
    }
  }
  return crops;
}

ClassMap detectChange(Device& device, const ScenePair& pair, const Parameters& parameters) {
  return mapChange(device, measureChange(device, pair, parameters), parameters).map;
}

Mask changedPixels(const ClassMap& map) {
  Mask mask(map.pixels.geometry());
  std::ranges::transform(map.pixels.voxels<std::uint8_t>(), mask.voxels().begin(),
                         [](std::uint8_t value) { return value != 0 && value != ClassMap::kNoData; });
  return mask;
}

double kappa(const Mask& first, const Mask& second) {
  const auto all = static_cast<double>(first.geometry().voxelCount());
  const double a = static_cast<double>(first.insideCount()) / all;
  const double b = static_cast<double>(second.insideCount()) / all;
  return 1 - (a + b) * (1 - dice(first, second)) / (a + b - 2 * a * b);
}

}  // namespace isofront::test
