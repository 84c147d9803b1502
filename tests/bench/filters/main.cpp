// bench_filters [256] [4096] [128] [ch2better] [variants] [candidates] [alone] [PATTERN]...
//
// Without a table's name: the four inputs and the variants. Other words choose rows, and `alone` leaves out
// the peers and the whole command. ISOFRONT_DEVICE picks the device.

#include <fmt/format.h>

#include <algorithm>

#include "core/base/stopwatch.h"
#include "core/filters/stencil.h"
#include "core/io/medical/read.h"
#include "tests/bench/filters/bench.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"

namespace isofront::bench {

Timing timeWork(Device& device, const std::function<void()>& work) {
  work();
  device.finish();
  std::vector<double> onDevice, onHost;
  for (const Stopwatch total; onHost.size() < 200 && total.seconds() < (onHost.size() < 5 ? 1 : 0.25);) {
    const Stopwatch clock;
    onDevice.push_back(device.timeOnDevice(work));
    onHost.push_back(clock.seconds());
  }
  std::ranges::sort(onDevice);
  std::ranges::sort(onHost);
  const std::size_t taken = device.info().gpu ? onHost.size() / 2 : 0;
  return {onDevice[taken], onHost[taken]};
}

double copyRate(Device& device, std::size_t bytes) {
  // A CPU driver copies on one thread, so the faster of its copy and a copying kernel counts.
  constexpr int kCopies = 10;
  const DeviceImage from =
      allocateImage(device, {.size = {static_cast<std::int64_t>(bytes / 4), 1, 1}}, PixelType::Float32);
  const Buffer to = device.allocate(bytes);
  from.buffer.fill(1.5F);
  const Timing driver = timeWork(device, [&] {
    for (int copy = 0; copy < kCopies; ++copy) to.copyFrom(from.buffer, bytes);
  });
  const Timing kernel = timeWork(device, [&] { applyPointwise(device, "a", {from}); });
  return 2 * static_cast<double>(bytes) / std::min(driver.onHost / kCopies, kernel.onDevice);
}

std::string formatSeconds(double seconds) {
  if (seconds == 0) return "-";
  if (seconds < 0.9995e-3) return fmt::format("{:.3g} µs", seconds * 1e6);
  return seconds < 0.9995 ? fmt::format("{:.3g} ms", seconds * 1e3) : fmt::format("{:.3g} s", seconds);
}

Image benchmarkInput(const std::string& name) {
  static const Image head = readImage(test::demoFile("ch2better.nii.gz")).image;
  const Size& size = head.geometry().size;
  if (name == "ch2better") return head.withGeometry({.size = size});
  if (name == "128")
    return head.cropped({{40, 60, 120}, {168, 188, 248}}).withGeometry({.size = {128, 128, 128}});
  const auto voxels = head.voxels<std::uint8_t>();
  return test::makeImage(
      {.size = {std::stoi(name), std::stoi(name), 1}}, PixelType::UInt8, [&](const Index& index) {
        const std::int64_t slice = 60 + (100 + index[0] / size[0] + 14 * (index[1] / size[1])) % 200;
        return voxels[head.geometry().offset({index[0] % size[0], index[1] % size[1], slice})];
      });
}

bool matchesAny(const std::string& name, const std::vector<std::string>& patterns) {
  return patterns.empty() ||
         std::ranges::any_of(patterns, [&](const std::string& pattern) { return name.contains(pattern); });
}

}  // namespace isofront::bench

int main(int count, char** arguments) try {
  using namespace isofront;
  std::vector<std::string> words(arguments + 1, arguments + count), tables;
  const bool withPeers = std::erase(words, "alone") == 0;
  for (const char* table : {"256", "4096", "128", "ch2better", "variants", "candidates"}) {
    if (std::erase(words, table) > 0) tables.emplace_back(table);
  }
  if (tables.empty()) tables = {"256", "4096", "128", "ch2better", "variants"};
  DeviceOptions options = test::deviceOptions();
  options.profiling = true;
  Device device(options);
  fmt::print("{}, {} compute units, {} {}\n", device.info().name, device.info().computeUnits,
             device.info().platform, device.info().driver);
  for (const std::string& table : tables) {
    if (table == "variants") {
      bench::printVariantTables(device);
    } else if (table == "candidates") {
      bench::printTunerTable(device, words);
    } else {
      bench::printPeerTable(device, table, words, withPeers);
    }
    std::fflush(stdout);
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
