#include <fmt/format.h>

#include <cmath>
#include <fstream>
#include <sstream>

#include "core/compute/components.h"
#include "core/compute/distance.h"
#include "core/filters/catalogue.h"
#include "core/io/medical/write.h"
#include "tests/bench/filters/bench.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"

namespace isofront::bench {
namespace {

struct Row {
  std::string kind;
  double value;      ///< What the peers are told: the sigma, width, iterations, noise or threshold.
  std::string step;  ///< Empty for work on a mask.

  [[nodiscard]] std::string name() const { return value == 0 ? kind : fmt::format("{} {}", kind, value); }
};

std::vector<Row> chosenRows(const std::vector<std::string>& patterns) {
  std::vector<Row> rows;
  const auto add = [&](const std::string& kind, const std::string& settings,
                       const std::vector<double>& values) {
    for (const double value : values) {
      const Row row{kind, value,
                    settings.empty() ? "" : kind + ":" + fmt::format(fmt::runtime(settings), value)};
      if (matchesAny(row.name(), patterns)) rows.push_back(row);
    }
  };
  add("gaussian", "sigma={}", {0.6, 2, 16});
  add("median", "width={}", {3, 5});
  add("diffusion", "iterations={}", {2});
  add("dct", "noise={}", {5.01});
  add("gradient", "sigma={}", {0, 1.5});
  add("sobel", "sigma={}", {0});
  add("roberts", "sigma={}", {1});
  add("kirsch", "sigma={}", {0});
  add("laplacian", "sigma={}", {0, 1.5});
  add("canny", "sigma={},low=4,high=10", {0, 1});
  add("vesselness", "sigma-min={},scales=1,contrast=10", {2});
  add("distance", "", {100});
  add("components", "", {100});
  return rows;
}

/// The seconds and the name of each row's peer. Their results lie in the folder, under the rows'
/// names.
std::vector<std::pair<double, std::string>> runPeers(const Device& device, const Image& input,
                                                     const std::vector<Row>& rows,
                                                     const test::ScratchFolder& folder) {
  std::ofstream(folder / "input", std::ios::binary)
      .write(reinterpret_cast<const char*>(input.bytes().data()), std::ssize(input.bytes()));
  std::vector<std::string> command = {test::builtProgram("bench_filters_cpu_peers"), folder / "input"};
  if (device.info().gpu)
    command = {"python3", test::builtProgram("bench_filters_gpu_peers.py"), folder / "input"};
  for (const std::int64_t length : input.geometry().size) command.push_back(std::to_string(length));
  for (const Row& row : rows)
    command.insert(command.end(), {row.kind, fmt::format("{}", row.value), folder / row.name()});
  const test::Outcome outcome = test::runProgram(command);
  fmt::print(stderr, "{}", outcome.err);
  std::istringstream lines(outcome.out);
  std::vector<std::pair<double, std::string>> peers(rows.size(), {0, "-"});
  for (auto& [seconds, name] : peers) lines >> seconds >> name;
  return peers;
}

/// Dice for masks, and else the root-mean-square difference as a share of our range.
std::string agreement(const Image& ours, const std::filesystem::path& file) {
  Image theirs(ours.geometry(), PixelType::Float32);
  if (!std::ifstream(file, std::ios::binary)
           .read(reinterpret_cast<char*>(theirs.bytes().data()), std::ssize(theirs.bytes())))
    return "-";
  if (ours.type() == PixelType::UInt8)
    return fmt::format("Dice {:.4f}", dice(Mask::whereNonZero(ours), Mask::whereNonZero(theirs)));
  const Image converted = ours.toFloat();
  const auto a = converted.voxels<float>(), b = std::as_const(theirs).voxels<float>();
  double squares = 0;
  for (std::size_t i = 0; i < a.size(); ++i) squares += (a[i] - b[i]) * (a[i] - b[i]);
  const auto [lowest, highest] = std::minmax_element(a.begin(), a.end());
  return fmt::format("{:.1g}", std::sqrt(squares / static_cast<double>(a.size())) / (*highest - *lowest));
}

/// Of the second run, from and to uncompressed NIfTI; 0 where there is no command.
double commandSeconds(const Device& device, const Row& row, const Image& input,
                      const test::ScratchFolder& folder) {
  if (row.step.empty() || !std::filesystem::exists(test::builtProgram("isofront-cli"))) return 0;
  writeImage(folder / "in.nii", input);
  test::Outcome outcome;
  for (int run = 0; run < 2; ++run) {
    outcome = test::runCli({"filter", folder / "in.nii", row.step, "-o", folder / "out.nii", "--device",
                            std::to_string(device.info().index)});
  }
  if (outcome.status != 0)
    fmt::print(stderr, "isofront-cli ended with {}: {}\n", outcome.status, outcome.err);
  return outcome.status == 0 ? outcome.seconds : 0;
}

Image inputOf(const Row& row, const Image& bytes) {
  if (!row.step.empty()) return row.kind == "canny" ? bytes : bytes.toFloat();
  Image mask = bytes.clone();
  for (std::uint8_t& voxel : mask.voxels<std::uint8_t>()) voxel = voxel > row.value;
  return mask;
}

std::function<DeviceImage()> workOf(Device& device, const Row& row, const DeviceImage& image) {
  if (row.kind == "distance") return [&] { return distanceTransform(device, image, DistanceTo::Inside); };
  if (row.kind == "components")
    return [&] { return connectedComponents(device, image, Connectivity::Faces).labels; };
  return [&, step = parseFilterStep(row.step)] { return applyFilter(device, image, step); };
}

}  // namespace

void printPeerTable(Device& device, const std::string& input, const std::vector<std::string>& patterns,
                    bool withPeers) {
  const Image bytes = benchmarkInput(input);
  const std::vector<Row> rows = chosenRows(patterns);
  const test::ScratchFolder folder;
  auto peers = withPeers ? runPeers(device, bytes, rows, folder)
                         : std::vector<std::pair<double, std::string>>(rows.size());
  const double copy = copyRate(device, 4 * bytes.bytes().size());
  constexpr const char* kLine =
      "| {:<14} | {:>8} | {:>8} | {:>5} | {:>7} | {:<6} | {:>8} | {:>6} | {:>11} | {:>8} |\n";
  fmt::print("\n{}; a copy moves {:.1f} GB/s\n\n", fmt::join(bytes.geometry().size, " × "), copy / 1e9);
  fmt::print(kLine, "Work", "Device", "Call", "GB/s", "Of copy", "Peer", "Its time", "Ratio", "Difference",
             "Command");
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Image stored = inputOf(rows[i], bytes);
    const DeviceImage image = upload(device, stored);
    const auto work = workOf(device, rows[i], image);
    const Timing timing = timeWork(device, work);
    const Image result = download(work());
    const double rate = static_cast<double>(stored.bytes().size() + result.bytes().size()) / timing.onDevice;
    // Like with like: a GPU's peers are timed on the device, and a CPU's from the call.
    const double ratio = peers[i].first / (device.info().gpu ? timing.onDevice : timing.onHost);
    fmt::print(kLine, rows[i].name(), formatSeconds(timing.onDevice), formatSeconds(timing.onHost),
               fmt::format("{:.{}f}", rate / 1e9, rate < 1e11 ? 1 : 0),
               fmt::format("{:.0f}%", 100 * rate / copy), peers[i].second, formatSeconds(peers[i].first),
               ratio > 0 ? fmt::format("{:.1f}×", ratio) : "-", agreement(result, folder / rows[i].name()),
               formatSeconds(withPeers ? commandSeconds(device, rows[i], stored, folder) : 0));
  }
}

}  // namespace isofront::bench
