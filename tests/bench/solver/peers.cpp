#include "tests/bench/solver/peers.h"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

#include "core/base/error.h"
#include "core/io/files/parallel.h"
#include "tests/bench/solver/itk/job.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"

namespace isofront::bench {
namespace {

constexpr double kStockLimitSeconds = 1800;
constexpr int kTimedOut = 124;  ///< The exit status of timeout(1).

void writeJob(const std::filesystem::path& path, const Case& chosen, const Image& image) {
  const auto value = [&](const Parameter& parameter) {
    return chosen.parameters.find(parameter).value_or(0);
  };
  const std::string model = chosen.parameters.choice(setting::kModel);
  const PeerJob job{.size = image.geometry().size,
                    .spacing = image.geometry().spacing,
                    .model = model == "edge"     ? PeerModel::Edge
                             : model == "region" ? PeerModel::Region
                                                 : PeerModel::Threshold,
                    .time = value(setting::kTime),
                    .smoothness = value(setting::kSmoothness),
                    .lower = value(setting::kLower),
                    .upper = value(setting::kUpper),
                    .edgeSigma = value(setting::kEdgeSigma),
                    .edgeLevel = value(setting::kEdgeLevel),
                    .edgeWidth = value(setting::kEdgeWidth),
                    .balloon = value(setting::kBalloon),
                    .attraction = value(setting::kAttraction)};
  std::ofstream file(path, std::ios::binary);
  file.write(reinterpret_cast<const char*>(&job), sizeof job);
  for (const Image& field : {image.toFloat(), startField(chosen, image.geometry())})
    file.write(reinterpret_cast<const char*>(field.bytes().data()), std::ssize(field.bytes()));
}

/// No work units means the stock filter.
PeerResult runJob(const test::ScratchFolder& folder, const Geometry& geometry, int units,
                  double limitSeconds) {
  const test::Outcome outcome = test::runProgram({"timeout", "--foreground", std::to_string(limitSeconds),
                                                  test::builtProgram("bench_solver_itk"), folder / "job",
                                                  folder / "mask", std::to_string(units)});
  if (outcome.status == kTimedOut) return {.note = " (timed out)"};
  if (outcome.status != 0) {
    throw Error(
        fmt::format("ITK failed with status {}; --no-peers leaves it out. {}", outcome.status, outcome.err));
  }
  PeerResult result{.mask = Mask(geometry)};
  std::istringstream(outcome.out) >> result.seconds >> result.steps;
  std::ifstream(folder / "mask", std::ios::binary)
      .read(reinterpret_cast<char*>(result.mask.voxels().data()), geometry.voxelCount());
  return result;
}

}  // namespace

Image startField(const Case& chosen, const Geometry& geometry) {
  const ContinuousIndex centre = toContinuous(chosen.seed.centre);
  const double radius = radiusOf(chosen.seed, geometry);
  return test::makeImage(geometry, PixelType::Float32, [&](const Index& index) {
    return test::distance(geometry, centre, toContinuous(index)) - radius;
  });
}

ItkResults solveWithItk(const Case& chosen, const Image& image) {
  const test::ScratchFolder folder;
  writeJob(folder / "job", chosen, image);
  ItkResults results{.stock = runJob(folder, image.geometry(), 0, kStockLimitSeconds)};
  if (chosen.parameters.choice(setting::kModel) == "region") return results;
  // With many work units on a small front, the parallel filter can wait for ever.
  const double limit = std::fmin(15 + 6 * results.stock.seconds, kStockLimitSeconds);
  const int cores = workerCount(INT32_MAX);
  for (int units = cores; units > 0 && results.parallel.mask.empty(); units /= 2) {
    results.parallel = runJob(folder, image.geometry(), units, limit);
    if (units < cores) results.parallel.note += fmt::format(" (work units: {})", units);
  }
  return results;
}

}  // namespace isofront::bench
