#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "tests/bench/sar/change.h"
#include "tests/bench/sar/scenes.h"

namespace {

using namespace isofront;
using namespace isofront::bench;

struct Section {
  std::string_view name;
  void (*run)(Device&);
};

const std::vector<Section> kSections{
    {"despeckle", benchDespeckling}, {"water", benchWaterAccuracy},   {"water-speed", benchWaterSpeed},
    {"scene", benchWholeScene},      {"change", benchChangeAccuracy}, {"change-speed", benchChangeSpeed},
    {"flicm", benchFlicm},           {"align", benchAlignment},       {"align-real", benchRealAlignment},
    {"unrelated", benchRefusal},
};

}  // namespace

int main(int count, char** arguments) try {
  std::vector<Section> sections;
  for (int n = 1; n < count; ++n) {
    const auto section = std::ranges::find(kSections, std::string_view(arguments[n]), &Section::name);
    if (section == kSections.end()) {
      fmt::print("Usage: bench_sar [SECTION]...\nISOFRONT_DEVICE picks the device. The sections:\n");
      for (const Section& known : kSections) fmt::print("  {}\n", known.name);
      return 2;
    }
    sections.push_back(*section);
  }
  Device device;
  fmt::print("# SAR\n\nDevice: {} ({}, driver {}).\n", device.info().name, device.info().platform,
             device.info().driver);
  for (const Section& section : sections.empty() ? kSections : sections) section.run(device);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
