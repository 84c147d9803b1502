#include "tests/bench/sar/change.h"

#include "core/base/stopwatch.h"
#include "core/change/align/alignment.h"
#include "tests/bench/solver/table.h"
#include "tests/bench/solver/timing.h"
#include "tests/change_pairs/pairs.h"
#include "tests/support/fixtures.h"

namespace isofront::bench {
namespace {

using namespace test;

Parameters publishedMethod() {
  return Parameters().set(change_setting::kMethod, "plog-flicm");
}

std::string kappaOf(Device& device, const LabelledPair& pair, const Parameters& parameters = {}) {
  return figure(kappa(changedPixels(detectChange(device, pair.scenes(), parameters)), pair.truth), 3);
}

double flaggedPercent(Device& device, const std::vector<LabelledPair>& pairs,
                      const Parameters& parameters = {}) {
  double sum = 0;
  for (const LabelledPair& pair : pairs)
    sum += static_cast<double>(detectChange(device, pair.scenes(), parameters).foundCount()) /
           static_cast<double>(pair.truth.geometry().voxelCount());
  return 100 * sum / static_cast<double>(pairs.size());
}

/// A tenth of it changes. It repeats a smaller pair, which is quicker to make.
LabelledPair largePair(std::int64_t edge) {
  const std::int64_t part = std::min<std::int64_t>(edge, 1024);
  const LabelledPair pair = syntheticPair(fieldsTerrain(1), {part, part, 1}, 4, 0.1, -8, 1);
  const auto repeated = [&](const Image& image) {
    Image large(sceneGrid(edge, edge), PixelType::Float32);
    for (std::int64_t n = 0; n < edge * edge; n += part)
      std::copy_n(&image.voxels<float>()[n / edge % part * part], part, &large.voxels<float>()[n]);
    return large;
  };
  return {fmt::format("{}²", edge), repeated(pair.before), repeated(pair.after)};
}

}  // namespace

void benchChangeAccuracy(Device& device) {
  Table classic("Change in the classic pairs",
                "Kappa, and the pixels that are flagged in the 64 × 64 crops without change, 16 pixels apart "
                "and each run alone.");
  std::vector<LabelledPair> allCrops;
  for (const LabelledPair& pair : classicPairs()) {
    const std::vector<LabelledPair> crops = unchangedCrops(pair, 16);
    allCrops.append_range(crops);
    classic.print({{"Pair", pair.name},
                   {"plog-flicm", kappaOf(device, pair, publishedMethod())},
                   {"ratio-test", kappaOf(device, pair)},
                   {"Refined", kappaOf(device, pair, Parameters().set(change_setting::kRefine, 1))},
                   {"Crops", std::to_string(crops.size())},
                   {"Flagged", figure(flaggedPercent(device, crops), 2, "%")}});
  }
  fmt::print("\nOf all crops, ratio-test flags {:.2f}% and plog-flicm {:.0f}%.\n",
             flaggedPercent(device, allCrops), flaggedPercent(device, allCrops, publishedMethod()));

  Table synthetic(
      "Change in synthetic pairs",
      "512² pixels of fields. Kappa for a square that darkens by 6 dB, and the pixels flagged without one.");
  for (const int looks : {1, 4, 10}) {
    const auto pair = [&](double share) {
      return syntheticPair(fieldsTerrain(20 + looks), {512, 512, 1}, looks, share, -6, looks);
    };
    synthetic.print({{"Looks", std::to_string(looks)},
                     {"1% changed", kappaOf(device, pair(0.01))},
                     {"70% changed", kappaOf(device, pair(0.7))},
                     {"No change", figure(flaggedPercent(device, {pair(0)}), 3, "%")}});
  }
}

void benchChangeSpeed(Device& device) {
  Table table("The time of change detection",
              "The default method, on pairs that line up. Solving leaves out reading and transfers, and the "
              "whole is from scenes in memory to a map in memory.");
  for (const std::int64_t edge : {256, 1024, 4096}) {
    const LabelledPair pair = largePair(edge);
    const ScenePair scenes = pair.scenes();
    ChangeEvidence evidence;
    const Trial align = [&] { return alignScenes(device, *scenes.before, *scenes.after).solveSeconds; };
    const Trial measure = [&] { return (evidence = measureChange(device, scenes, {})).solveSeconds; };
    const Trial map = [&] { return mapChange(device, evidence, {}).solveSeconds; };
    const Trial whole = [&] {
      const Stopwatch clock;
      for (const Trial* part : {&align, &measure, &map}) (*part)();
      return clock.seconds();
    };
    whole();
    const std::vector<double> seconds = medianSeconds({align, measure, map, whole});
    table.print({{"Pair", pair.name},
                 {"Checking alignment", duration(seconds[0])},
                 {"Measuring", duration(seconds[1])},
                 {"Mapping", duration(seconds[2])},
                 {"Solving", duration(seconds[0] + seconds[1] + seconds[2])},
                 {"Whole", duration(seconds[3])}});
  }
}

void benchFlicm(Device& device) {
  Table table("PLog-FLICM", "From images in memory to a map in memory, beside plain C++ on one thread.");
  for (const std::int64_t edge : {256, 1024, 2048}) {
    const LabelledPair pair = largePair(edge);
    ClassMap ours;
    Mask plain;
    const auto timed = [](const std::function<void()>& work) -> Trial {
      return [work] {
        const Stopwatch clock;
        work();
        return clock.seconds();
      };
    };
    const Trial trial = timed([&] { ours = detectChange(device, pair.scenes(), publishedMethod()); });
    trial();
    const std::vector<double> seconds =
        medianSeconds({trial, timed([&] { plain = plainFlicm(pair.before, pair.after); })});
    table.print({{"Pair", pair.name},
                 {"Isofront", duration(seconds[0])},
                 {"Plain", duration(seconds[1])},
                 {"Faster", ratio(seconds[1] / seconds[0])},
                 {"Dice", figure(dice(changedPixels(ours), plain), 4)}});
  }
}

}  // namespace isofront::bench
