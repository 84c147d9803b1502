// Scores the default model against labelled scans, with one click and with corrective clicks.
// Usage: bench_accuracy [targets|moved|others [NAME=VALUE]...]

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "core/base/stopwatch.h"
#include "core/levelset/solver.h"
#include "core/levelset/warm_up.h"
#include "tests/bench/accuracy/targets.h"
#include "tests/support/data.h"

namespace isofront::test {
namespace {

constexpr int kCorrections = 5;
constexpr double kLeastFirstDice = 0.65;
constexpr double kLeastCorrectedDice = 0.78;
constexpr int kSkipped = 77;

struct Score {
  double first = 0;
  double corrected = 0;  ///< After the last click, even if an earlier result was better.
  double seconds = 0;    ///< For the first click.
};

Mask without(const Mask& whole, const Mask& part) {
  Mask rest(whole.geometry());
  std::ranges::transform(whole.voxels(), part.voxels(), rest.voxels().begin(),
                         [](std::uint8_t in, std::uint8_t out) { return in != 0 && out == 0; });
  return rest;
}

/// Clicks at the deepest point of the largest error, if there is an error.
void correct(Device& device, const Mask& truth, const Mask& result, Setup& setup) {
  const Piece missed = largestPiece(device, without(truth, result));
  const Piece leaked = largestPiece(device, without(result, truth));
  if (missed.voxels > leaked.voxels) {
    setup.seeds.push_back({deepestVoxel(device, missed.mask)});
  } else if (leaked.voxels > 0) {
    setup.outside.push_back({deepestVoxel(device, leaked.mask)});
  }
}

Score score(Device& device, const Target& target, const Parameters& parameters) {
  Setup setup{.seeds = {{target.seed}}};
  warmUpSolver(device, {target.image}, setup, parameters);
  Solver solver(device, target.image);
  Score result;
  fmt::print("{:28}", target.name);
  for (int click = 0; click <= kCorrections; ++click) {
    const Stopwatch clock;
    solver.start(setup, parameters);
    solver.run();
    const double seconds = clock.seconds();
    const Mask mask = solver.mask();
    result.corrected = dice(mask, target.truth);
    if (click == 0) result = {result.corrected, result.corrected, seconds};
    fmt::print(" {:6.3f}", result.corrected);
    if (click < kCorrections) correct(device, target.truth, mask, setup);
  }
  fmt::print(" {:8.3f}\n", result.seconds);
  return result;
}

Score table(Device& device, std::string_view title, const std::vector<Target>& targets,
            const Parameters& parameters) {
  fmt::print("\n{:28} Dice after 1 to {} clicks{:17} seconds\n", title, kCorrections + 1, "");
  Score mean;
  const auto count = static_cast<double>(targets.size());
  for (const Target& target : targets) {
    const Score one = score(device, target, parameters);
    mean = {mean.first + one.first / count, mean.corrected + one.corrected / count,
            mean.seconds + one.seconds / count};
  }
  fmt::print("Mean of {}: {:.3f} with one click, {:.3f} with corrections, {:.3f} s\n", targets.size(),
             mean.first, mean.corrected, mean.seconds);
  return mean;
}

int run(const std::vector<std::string_view>& arguments) {
  const auto wanted = [&](std::string_view name) { return arguments.empty() || arguments.front() == name; };
  if (!wanted("targets") && !wanted("moved") && !wanted("others"))
    throw UsageError("Usage: bench_accuracy [targets|moved|others [NAME=VALUE]...]");
  if (!std::filesystem::exists(dataFolder() / "medical/cases.json")) {
    fmt::print("The labelled scans are not in {}. Set ISOFRONT_DATA.\n", dataFolder().string());
    return kSkipped;
  }
  Parameters parameters;
  for (std::size_t i = 1; i < arguments.size(); ++i) {
    const std::string_view text = arguments[i], name = text.substr(0, text.find('='));
    const auto known = std::ranges::find(setting::all(), name, &Parameter::name);
    if (known == setting::all().end() || name == text)
      throw UsageError(fmt::format("'{}' is not a parameter with its value, such as model=local.", text));
    parameters.set(**known, text.substr(name.size() + 1));
  }
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  Device device;
  bool passed = true;
  if (wanted("targets")) {
    const Score mean = table(device, "Listed targets", listedTargets(device), parameters);
    passed = mean.first >= kLeastFirstDice && mean.corrected >= kLeastCorrectedDice;
  }
  if (wanted("moved")) table(device, "Moved seeds", movedTargets(device), parameters);
  if (wanted("others")) table(device, "Other labels", otherTargets(device), parameters);
  fmt::print("On {}.\n", device.info().name);
  if (!passed) fmt::print("The listed targets need {} and {}.\n", kLeastFirstDice, kLeastCorrectedDice);
  return passed ? 0 : 1;
}

}  // namespace
}  // namespace isofront::test

int main(int count, char** values) {
  try {
    return isofront::test::run({values + 1, values + count});
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::fputs("\n", stderr);
    return 1;
  }
}
