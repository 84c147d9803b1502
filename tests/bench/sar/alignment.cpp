#include "core/change/align/alignment.h"

#include <algorithm>
#include <fstream>
#include <random>
#include <sstream>

#include "core/base/stopwatch.h"
#include "core/io/scenes/scene_files.h"
#include "tests/bench/sar/change.h"
#include "tests/bench/solver/table.h"
#include "tests/bench/solver/timing.h"
#include "tests/change_pairs/pairs.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"

namespace isofront::bench {
namespace {

using namespace test;

struct TimedFit {
  double seconds = NAN;
  std::optional<Affine> toAfter;
};

TimedFit fitByOpenCv(const Image& before, const Image& after) {
  const std::string program = builtProgram("bench_sar_sift");
  if (!std::filesystem::exists(program)) return {};
  const ScratchFolder folder;
  {
    std::ofstream file(folder / "pair", std::ios::binary);
    for (const Image& image : {before, after})
      file.write(reinterpret_cast<const char*>(image.bytes().data()), std::ssize(image.bytes()));
  }
  const Size& size = before.geometry().size;
  const Outcome outcome =
      runProgram({program, folder / "pair", std::to_string(size[0]), std::to_string(size[1])});
  if (outcome.status != 0) throw Error("OpenCV's SIFT failed: " + outcome.err);
  std::istringstream words(outcome.out);
  TimedFit fit;
  std::array<double, 4> terms{};
  if (words >> fit.seconds >> terms[0] >> terms[1] >> terms[2] >> terms[3])
    fit.toAfter = Affine{{terms[0], terms[1]}, {terms[2], terms[3]}};
  return fit;
}

TimedFit fitByIsofront(Device& device, const ScenePair& pair) {
  TimedFit fit;
  const Trial trial = [&] {
    const Stopwatch clock;
    try {
      fit.toAfter = alignScenes(device, *pair.before, *pair.after, "required").toAfter;
    } catch (const DeviceError&) {
      throw;
    } catch (const Error&) {
      fit.toAfter.reset();
    }
    return clock.seconds();
  };
  trial();
  fit.seconds = medianSeconds({trial})[0];
  return fit;
}

/// Amplitudes of up to 320 pixels a side from the middle of a band.
Image middleOfBand(const std::string& file, const std::string& band) {
  Warnings warnings;
  const ScenePointer scene = openScene(dataFolder() / "sar" / file, {band}, warnings);
  const Size& size = scene->grid().size;
  const Index corner{size[0] / 2 - 160, size[1] / 2 - 160, 0};
  Image image = scene->values(
      Region{corner, {corner[0] + 320, corner[1] + 320, 1}}.intersection(scene->grid().region()));
  convertUnits(image.voxels<float>(), scene->info().units, SarUnits::Amplitude);
  return image.withGeometry(sceneGrid(image.geometry().size[0], image.geometry().size[1]));
}

/// The constants of alignment were chosen on the first group, and the second was held out. A chip's two
/// polarisations stand in for dates: they differ in speckle and brightness.
std::array<std::vector<LabelledPair>, 2> realPairs() {
  const auto chip = [](const std::string& name) {
    const std::string file = "flood/" + name + "/s1.tif";
    return LabelledPair{name.substr(0, name.find('_')), middleOfBand(file, "VV"), middleOfBand(file, "VH")};
  };
  const auto pass = [](const char* name) {
    return middleOfBand(fmt::format("formats/s1_db/S1A__IW___{}_VV_grd_mli_geo_norm_db.tif", name), "1");
  };
  const std::vector<LabelledPair> classic = classicPairs();
  return {{{classic[0], classic[2], classic[3], classic[4], chip("India_900498"), chip("Ghana_53713")},
           {classic[1],
            chip("Sri-Lanka_534068"),
            chip("Spain_7370579"),
            chip("Somalia_699062"),
            {"opposite passes", pass("A_20150309T173017"), pass("D_20170309T054356")}}}};
}

/// Nothing if the images are refused.
std::optional<Alignment> tryToAlign(Device& device, const Image& before, const Image& after) {
  try {
    return alignScenes(device, *sceneOf(before, SarUnits::Amplitude), *sceneOf(after, SarUnits::Amplitude));
  } catch (const DeviceError&) {
    throw;
  } catch (const Error&) {
    return {};
  }
}

std::string medianAndMost(std::vector<double> values) {
  std::ranges::sort(values);
  return values.empty() ? "" : fmt::format("{:.2f}, {:.2f}", values[values.size() / 2], values.back());
}

Affine randomMove(const Size& size, std::mt19937& random) {
  std::uniform_real_distribution<double> unit(-1, 1);
  const std::array draws{unit(random), unit(random), unit(random), unit(random)};
  return similarity(size, std::polar(35 + 15 * draws[0], 3.2 * draws[1]), 30 * draws[2], 1 + 0.2 * draws[3]);
}

void printMoved(Device& device, Table& table, const LabelledPair& pair, bool heldOut) {
  constexpr int kMoves = 8;
  const Size& size = pair.before.geometry().size;
  std::mt19937 random(1);
  std::vector<std::array<Affine, 2>> fits;
  std::vector<double> misses;
  std::vector<double> synthetic;
  Affine own{0, 0, 0};
  for (int n = 0; n < kMoves; ++n) {
    const Affine move = randomMove(size, random);
    const Terrain ground = imageTerrain(pair.before);
    const auto clean = tryToAlign(device, speckled(ground, size, 1, 2 * n),
                                  speckled(ground, size, 1, 2 * n + 1, move.inverse()));
    synthetic.push_back(clean ? worstMiss(clean->toAfter, move, size, size) : INFINITY);
    const auto found = tryToAlign(device, pair.before, movedImage(pair.after, move));
    if (!found || found->state != Alignment::State::Moved) continue;
    fits.push_back({found->toAfter, move});
    misses.push_back(worstMiss(found->toAfter, move, size, size));
    const Affine left = move.inverse().after(found->toAfter);
    for (const auto term : {&Affine::shift, &Affine::turn, &Affine::shear})
      own.*term += (left.*term - own.*term) / static_cast<double>(fits.size());
  }
  std::vector<double> scatter;
  scatter.reserve(fits.size());
  for (const auto& [found, move] : fits) scatter.push_back(worstMiss(found, move.after(own), size, size));
  table.print({{"Pair", pair.name},
               {"Held out", heldOut ? "yes" : "no"},
               {"Aligned", std::to_string(fits.size())},
               {"Miss", medianAndMost(misses)},
               {"Own offset", fits.empty() ? "" : figure(worstMiss(own, {}, size, size), 2)},
               {"Miss without it", medianAndMost(scatter)},
               {"One date, new speckle", medianAndMost(synthetic)}});
}

}  // namespace

void benchAlignment(Device& device) {
  Table table("Alignment",
              "The later image has new speckle, and is shifted by 50 pixels, turned by 25° and scaled by "
              "1.15. The miss is the greatest over the overlap, in "
              "pixels. OpenCV runs SIFT on the same blurred logarithm, Lowe's ratio test and RANSAC. Times "
              "are from images in memory.");
  const auto compare = [&](const std::string& name, const Terrain& ground, const Size& size, int looks) {
    const Affine truth = similarity(size, {40, -30}, 25, 1.15);
    const LabelledPair pair{name, speckled(ground, size, looks, 1),
                            speckled(ground, size, looks, 2, truth.inverse())};
    const TimedFit ours = fitByIsofront(device, pair.scenes());
    const TimedFit peer = fitByOpenCv(pair.before, pair.after);
    const auto miss = [&](const TimedFit& fit) {
      return fit.toAfter || std::isnan(fit.seconds)
                 ? figure(fit.toAfter ? worstMiss(*fit.toAfter, truth, size, size) : NAN, 2)
                 : "no fit";
    };
    table.print({{"Ground", name},
                 {"Looks", std::to_string(looks)},
                 {"Isofront", duration(ours.seconds)},
                 {"OpenCV", duration(peer.seconds)},
                 {"Faster", ratio(peer.seconds / ours.seconds)},
                 {"Isofront's miss", miss(ours)},
                 {"OpenCV's miss", miss(peer)}});
  };
  for (const LabelledPair& pair : classicPairs())
    compare(pair.name, imageTerrain(pair.before), pair.before.geometry().size, 1);
  compare("fields, 512²", fieldsTerrain(1), {512, 512, 1}, 1);
  compare("fields, 1024²", fieldsTerrain(2), {1024, 1024, 1}, 4);
  compare("fields, 2048²", fieldsTerrain(3, 40), {2048, 2048, 1}, 4);
}

void benchRealAlignment(Device& device) {
  Table table(
      "Alignment of real pairs",
      "The later image is moved 8 times, by 20 to 50 pixels, up to 30° and up to 20%. Misses are the "
      "greatest "
      "over the overlap, in pixels: their median and most. The own offset is the mean fit less the move.");
  const auto groups = realPairs();
  for (const bool heldOut : {false, true}) {
    for (const LabelledPair& pair : groups[heldOut ? 1 : 0]) printMoved(device, table, pair, heldOut);
  }
}

void benchRefusal(Device& device) {
  constexpr int kCrops = 40;
  Table table("Unrelated images",
              "40 random crops of the held-out pairs, and 40 that mix two of those pairs.");
  const std::vector<LabelledPair> pairs = realPairs()[1];
  std::mt19937 random(1);
  for (const std::int64_t edge : {64, 96, 128, 200}) {
    const auto cropOf = [&](const Image& image) {
      Index corner{};
      for (const int axis : {0, 1})
        corner[axis] =
            std::uniform_int_distribution<std::int64_t>(0, image.geometry().size[axis] - edge)(random);
      return Region{corner, {corner[0] + edge, corner[1] + edge, 1}};
    };
    std::array<int, 2> refused{};
    std::array<int, 2> warned{};
    for (int n = 0; n < 2 * kCrops; ++n) {
      const LabelledPair& first = pairs[n / 2 % pairs.size()];
      const LabelledPair& second = n % 2 == 0 ? first : pairs[(n / 2 + 1 + n / 10 % 4) % pairs.size()];
      const Region part = cropOf(first.before);
      const auto found = tryToAlign(device, first.before.cropped(part),
                                    second.after.cropped(n % 2 == 0 ? part : cropOf(second.after)));
      refused[n % 2] += found ? 0 : 1;
      warned[n % 2] += found && !found->warnings.empty() ? 1 : 0;
    }
    table.print({{"Edge", std::to_string(edge)},
                 {"True, refused", std::to_string(refused[0])},
                 {"True, warned of", std::to_string(warned[0])},
                 {"Unrelated, refused", std::to_string(refused[1])},
                 {"Unrelated, warned of", std::to_string(warned[1])}});
  }
}

}  // namespace isofront::bench
