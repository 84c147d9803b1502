// Detection, thinning and radiographs beside OpenCV, scikit-image and Plastimatch, as Markdown tables.

#include <algorithm>
#include <fstream>

#include "core/base/stopwatch.h"
#include "tests/bench/shapes/sections.h"
#include "tests/bench/solver/timing.h"
#include "tests/support/program.h"

namespace isofront::bench {

std::vector<double> ShapeBench::seconds(const std::vector<std::function<void()>>& jobs) const {
  std::vector<Trial> trials;
  trials.reserve(jobs.size());
  for (const auto& job : jobs) {
    trials.emplace_back([&] {
      const Stopwatch clock;
      job();
      device.finish();
      return clock.seconds();
    })();
  }
  return medianSeconds(trials);
}

std::string ShapeBench::runPeer(std::vector<std::string> command) const {
  if (!peers) return {};
  command.insert(command.begin(), {"timeout", "--foreground", "300"});
  const test::Outcome outcome = test::runProgram(command);
  if (outcome.status == 0) return outcome.out;
  fmt::print(stderr, "{} ended with status {}. {}\n", command[3], outcome.status, outcome.err);
  return {};
}

std::string savedRaw(const Image& image, const std::filesystem::path& path) {
  std::ofstream(path, std::ios::binary)
      .write(reinterpret_cast<const char*>(image.bytes().data()), std::ssize(image.bytes()));
  return path;
}

}  // namespace isofront::bench

int main(int count, char** arguments) try {
  using namespace isofront::bench;
  using Section = std::pair<std::string_view, void (*)(const ShapeBench&)>;
  std::vector<Section> all{{"accuracy", accuracySection},
                           {"detect", detectSection},
                           {"voting", votingSection},
                           {"thinning", thinningSection},
                           {"radiograph", radiographSection}};
  std::vector<Section> chosen;
  std::string request;
  bool peers = true;
  for (int i = 1; i < count; ++i) {
    const std::string_view word = arguments[i];
    if (const auto section = std::ranges::find(all, word, &Section::first); section != all.end()) {
      chosen.push_back(*section);
    } else if (word == "--no-peers") {
      peers = false;
    } else if (word == "--device" && i + 1 < count) {
      request = arguments[++i];
    } else {
      fmt::print(
          "bench_shapes [accuracy|detect|voting|thinning|radiograph]... [--no-peers] [--device DEVICE]\n");
      return word == "--help" ? 0 : 2;
    }
  }
  isofront::Device device({.request = request});
  fmt::print(
      "# Shapes\n\nDevice: {} ({}, driver {}). Isofront's times are medians, with the kernels built. "
      "Each peer runs once, on the host.\n",
      device.info().name, device.info().platform, device.info().driver);
  for (const Section& section : chosen.empty() ? all : chosen) section.second({device, peers});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
