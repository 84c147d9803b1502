#include "tests/bench/sar/scenes.h"

#include <random>

#include "core/base/stopwatch.h"
#include "core/filters/catalogue.h"
#include "core/io/geo/geo_write.h"
#include "core/io/medical/write.h"
#include "core/io/scenes/date_bands.h"
#include "core/sar/water.h"
#include "core/scene/sample.h"
#include "tests/bench/solver/table.h"
#include "tests/bench/solver/timing.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"

namespace isofront::bench {
namespace {

/// Speckle of 4.4 looks, as power. Its length is prime, so that it does not fall in step with rows.
const std::vector<float>& specklePool() {
  static const std::vector<float> kPool = [] {
    std::mt19937 random(1);
    std::gamma_distribution<float> speckle(4.4F, 1 / 4.4F);
    std::vector<float> pool(1000003);
    std::ranges::generate(pool, [&] { return speckle(random); });
    return pool;
  }();
  return kPool;
}

/// VH power of land, a fifth of which is lakes.
Image lakeland(std::int64_t edge) {
  std::size_t next = 0;
  return test::makeImage(sceneGrid(edge, edge), PixelType::Float32, [&](const Index& at) {
    const auto [x, y, z] = toContinuous(at).values;
    const bool wet = std::sin(x / 71 + std::sin(y / 37)) * std::sin(y / 93) > 0.45;
    return (wet ? 0.002 : 0.025) * specklePool()[next++ % specklePool().size()];
  });
}

test::Outcome succeeded(const test::Outcome& outcome) {
  if (outcome.status != 0) throw Error("A command failed: " + outcome.err + outcome.out);
  return outcome;
}

std::string inMilliseconds(double seconds) {
  return fmt::format("{:.{}f} ms", 1e3 * seconds, seconds < 0.01 ? 2 : 0);
}

/// The median of |a − b| / b, away from the border.
double medianDifference(const Image& a, const Image& b) {
  std::vector<double> differences;
  forEachVoxel({{8, 8, 0}, {400, 400, 1}},
               [&](const Index& at) { differences.push_back(std::abs(a.at(at) / b.at(at) - 1)); });
  std::ranges::sort(differences);
  return differences[differences.size() / 2];
}

void compareWithOrfeo(const std::string& name, const std::string& step, const test::ScratchFolder& folder,
                      Table::Row& row) {
  const std::string peer = name == "gamma-map" ? "gammamap" : name == "frost" ? "frost" : "lee";
  const std::vector<double> seconds = medianSeconds(
      {[&] {
         return succeeded(test::runCli({"filter", folder / "in.tif", step, "-o", folder / "ours.tif"}))
             .seconds;
       },
       [&] {
         return succeeded(
                    test::runProgram({"otbcli_Despeckle", "-in", folder / "in.tif", "-out",
                                      folder / "peer.tif", "-filter", peer, "-filter." + peer + ".rad", "3",
                                      "-filter." + peer + (peer == "frost" ? ".deramp" : ".nblooks"),
                                      peer == "frost" ? "1" : "4.4"}))
             .seconds;
       }});
  const double difference =
      medianDifference(readImage(folder / "ours.tif").image, readImage(folder / "peer.tif").image);
  row.insert(row.end(),
             {{"command", inMilliseconds(seconds[0])},
              {"Orfeo Toolbox", inMilliseconds(seconds[1])},
              {"times as fast", fmt::format("{:.1f}", seconds[1] / seconds[0])},
              {"median difference", name == "refined-lee" ? "" : fmt::format("{:.2f}%", 100 * difference)}});
}

DateBands openChip(const std::string& chip) {
  Warnings warnings;
  const ScenePointer band =
      openScene(test::dataFolder() / "sar/flood" / chip / "s1.tif", {.preferCrossPolarised = true}, warnings);
  return withOtherPolarisation(band, {});
}

std::string intersectionOverUnion(const ClassMap& map, const Image& labels) {
  double both = 0, either = 0;
  forEachVoxel(labels.geometry().region(), [&](const Index& at) {
    both += map.pixels.at(at) == 1 && labels.at(at) == 1;
    either += labels.at(at) == 1 || (map.pixels.at(at) == 1 && labels.at(at) == 0);
  });
  return both > 0 ? fmt::format("{:.3f}", both / either) : "no water";
}

/// Raw amplitudes: a mosaic of real chips with fresh speckle. On the later date a part is 10 dB darker.
void writeWholeScene(const std::filesystem::path& target, bool later) {
  std::vector<Image> chips;
  for (const char* name : {"India_900498", "Spain_7370579", "Ghana_53713"})
    chips.push_back(openChip(name).band->power({{}, {512, 512, 1}}));
  const auto rows = [&](std::size_t, const Region& window) {
    Image strip(sceneGrid(window.size()[0], window.size()[1]), PixelType::UInt16);
    std::uint16_t* pixel = strip.voxels<std::uint16_t>().data();
    std::size_t next = (window.begin[1] * 31 + (later ? 500000 : 0)) % specklePool().size();
    const std::vector<float>& pool = specklePool();
    const std::array textures{chips[0].voxels<float>(), chips[1].voxels<float>(), chips[2].voxels<float>()};
    forEachVoxel(window, [&](const Index& at) {
      const float texture = textures[(at[0] / 512 + at[1] / 512) % 3][at[0] % 512 + at[1] % 512 * 512];
      const float gain = later && at[0] / 6000 == 1 && at[1] / 4000 == 1 ? 3e4F : 3e5F;
      next = next + 1 < pool.size() ? next + 1 : 0;
      *pixel++ =
          static_cast<std::uint16_t>(std::isnan(texture) ? 0 : 1 + std::sqrt(gain * texture * pool[next]));
    });
    return strip;
  };
  writeGeoTiff(target,
               {.size = {25788, 16685, 1},
                .type = PixelType::UInt16,
                .georeference = {.transform = {{4e5, 10, 0, 5e6, 0, -10}}, .crs = "EPSG:32632"}},
               rows);
}

}  // namespace

void benchDespeckling(Device& device) {
  const bool peerInstalled = test::runProgram({"sh", "-c", "command -v otbcli_Despeckle"}).status == 0;
  Table table("Speckle filters",
              "A 7 × 7 window on float32 power. Commands run from file to file on all cores. Orfeo Toolbox "
              "has no refined Lee, so its Lee stands in.");
  for (const std::int64_t edge : {512, 4096}) {
    const test::ScratchFolder folder;
    const Image power = lakeland(edge);
    if (peerInstalled) writeImage(folder / "in.tif", power);
    const DeviceImage image = upload(device, power);
    for (const std::string name : {"lee", "refined-lee", "frost", "gamma-map"}) {
      const std::string step = name + (name == "frost" ? ":units=power" : ":units=power,looks=4.4");
      const Trial onDevice = [&] {
        const Stopwatch clock;
        const DeviceImage result = applyFilter(device, image, parseFilterStep(step));
        device.finish();
        return clock.seconds();
      };
      onDevice();
      Table::Row row{{"filter", name},
                     {"size", fmt::format("{}²", edge)},
                     {"on the device", inMilliseconds(medianSeconds({onDevice})[0])}};
      if (peerInstalled) compareWithOrfeo(name, step, folder, row);
      table.print(row);
    }
  }
}

void benchWaterAccuracy(Device& device) {
  Table table("Water",
              "Intersection over union with the labels of Sen1Floods11, without the pixels labelled −1.");
  for (const char* chip :
       {"India_900498", "Spain_7370579", "Sri-Lanka_534068", "Somalia_699062", "Ghana_53713"}) {
    const Image labels =
        readImage(test::dataFolder() / "sar/flood" / chip / "label.tif", {.sceneValues = SceneValues::Stored})
            .image;
    const DateBands date = openChip(chip);
    const ClassMap map = mapWater(device, date, {}, {}).map;
    const ClassMap plain =
        mapWater(device, {date.band}, {}, Parameters().set(water_setting::kSmoothness, 0)).map;
    table.print({{"chip", chip},
                 {"default", intersectionOverUnion(map, labels)},
                 {"VH threshold alone", intersectionOverUnion(plain, labels)},
                 {"mapped as water",
                  fmt::format("{:.2f}%", 100.0 * static_cast<double>(map.foundCount()) / (512 * 512))}});
  }
}

void benchWaterSpeed(Device& device) {
  Table table("Water, timed", "From one band in memory to the map in memory.");
  for (const std::int64_t edge : {512, 4096}) {
    const DateBands date{sceneWithUnits(lakeland(edge), SarUnits::Power, {.polarisations = {"VH"}})};
    const auto seconds = medianSeconds(
        {[&] { return mapWater(device, date, {}, {}).solveSeconds; },
         [&] {
           return mapWater(device, date, {}, Parameters().set(water_setting::kSmoothness, 0)).solveSeconds;
         }});
    table.print({{"size", fmt::format("{}²", edge)},
                 {"default", inMilliseconds(seconds[0])},
                 {"without the level set", inMilliseconds(seconds[1])}});
  }
}

void benchWholeScene(Device& /*device*/) {
  const test::ScratchFolder folder;
  writeWholeScene(folder / "before.tif", false);
  writeWholeScene(folder / "after.tif", true);
  Table table("A whole scene", "25788 × 16685 pixels of 16 bits, from file to GeoTIFF.");
  for (std::vector<std::string> command : {std::vector<std::string>{"water", folder / "after.tif"},
                                           {"filter", folder / "after.tif", "lee"},
                                           {"change", folder / "before.tif", folder / "after.tif"}}) {
    command.insert(command.end(), {"-o", folder / "out.tif"});
    const test::Outcome outcome = succeeded(test::runCli(command));
    table.print({{"command", command[0]},
                 {"time", fmt::format("{:.1f} s", outcome.seconds)},
                 {"peak memory", fmt::format("{:.2f} GB", static_cast<double>(outcome.peakBytes) / 1e9)}});
  }
}

}  // namespace isofront::bench
