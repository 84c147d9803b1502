// The level-set solver beside ITK's solvers and two dense ones, as Markdown tables.

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "core/base/error.h"
#include "core/io/files/parallel.h"
#include "tests/bench/solver/sections.h"

namespace {

using namespace isofront;
using namespace isofront::bench;

constexpr std::string_view kUsage =
    R"(bench_solver [SECTION]... [--full] [--case NAME]... [--no-peers] [--device DEVICE]

SECTION     threshold, edge, region, large or published. By default all.
--full      Also run ITK on the slow cases, and the 512³ and 1024³ phantoms. This takes minutes.
--case      Only this case, as the tables name it, or phantom_512 or phantom_1024.
--no-peers  Leave out ITK. The dense solvers still run.
--device    An index, part of a name, cpu or gpu.

The data lie in $ISOFRONT_DATA, or in ../shared/data.
)";

using Section = std::pair<std::string_view, void (*)(Session&)>;
constexpr std::array<Section, 5> kSections{{{"threshold", thresholdSection},
                                            {"edge", edgeSection},
                                            {"region", regionSection},
                                            {"large", largeSection},
                                            {"published", publishedSection}}};

std::string processorName() {
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
  }
  return "an unnamed processor";
}

}  // namespace

int main(int count, char** arguments) try {
  Session session;
  std::vector<Section> sections;
  std::string request;
  for (int i = 1; i < count; ++i) {
    const std::string_view word = arguments[i];
    if (const auto* section = std::ranges::find(kSections, word, &Section::first);
        section != kSections.end()) {
      sections.push_back(*section);
    } else if (word == "--full") {
      session.full = true;
    } else if (word == "--no-peers") {
      session.peers = false;
    } else if (word == "--case" && i + 1 < count) {
      session.cases.insert(arguments[++i]);
    } else if (word == "--device" && i + 1 < count) {
      request = arguments[++i];
    } else {
      fmt::print("{}", kUsage);
      return word == "--help" ? 0 : 2;
    }
  }
  if (sections.empty()) sections.assign(kSections.begin(), kSections.end());

  Device device({.request = request});
  session.device = &device;
  fmt::print(
      "# Solver\n\nHost: {} cores of {}. Device: {} ({}, driver {}).\n\nIsofront's time is start and run, "
      "filters "
      "included, with kernels built and the image on the device. Times are medians of 3 to 31 runs, or of "
      "fewer "
      "where a run takes over 5 s.\n",
      workerCount(INT32_MAX), processorName(), device.info().name, device.info().platform,
      device.info().driver);
  for (const Section& section : sections) section.second(session);
  for (const std::string& name : session.cases) {
    if (!session.met.contains(name)) throw UsageError(fmt::format("These sections have no case '{}'.", name));
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
