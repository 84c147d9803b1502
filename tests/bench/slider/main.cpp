// From a threshold's change to three settled slices in host memory, without the window: what Live mode does
// on the device's thread. Usage: bench_slider [IMAGE I J K LOWER UPPER]

#include <fmt/format.h>

#include <algorithm>

#include "core/base/stopwatch.h"
#include "core/io/medical/read.h"
#include "core/levelset/solver.h"
#include "tests/support/data.h"

namespace {

using namespace isofront;

struct Drag {
  std::string name;
  Index seed;
  double lower = 0;
  double upper = 0;
};

double medianMilliseconds(std::vector<double> seconds) {
  std::ranges::sort(seconds);
  return 1000 * seconds[seconds.size() / 2];
}

void timeDrag(Solver& solver, const Geometry& grid, const Drag& drag, int moves) {
  std::vector<double> solving;
  std::vector<double> whole;
  std::vector<std::int8_t> slice;
  for (int move = -1; move < moves; ++move) {  // The first builds the kernels.
    const Stopwatch watch;
    const double upper = drag.upper + (drag.upper - drag.lower) * 0.01 * move;
    solver.start({{{drag.seed}}}, Parameters().set(setting::kLower, drag.lower).set(setting::kUpper, upper));
    solver.run();
    const double solved = watch.seconds();
    const FrontSnapshot front = solver.snapshot();
    for (int axis = 0; axis < 3; ++axis) {
      Region plane = grid.region();
      plane.begin[axis] = drag.seed[axis];
      plane.end[axis] = drag.seed[axis] + 1;
      slice.resize(plane.voxelCount());
      front.copy(plane, slice);
    }
    if (move < 0) continue;
    whole.push_back(watch.seconds());
    solving.push_back(solved);
  }
  fmt::print("| {} | {} | {} | {:.1f} | {:.1f} | {:.1f} |\n", drag.name, solver.status().voxels,
             solver.status().steps, medianMilliseconds(solving), medianMilliseconds(whole),
             1000 * std::ranges::max(whole));
}

}  // namespace

int main(int count, char** arguments) {
  try {
    const std::vector<std::string> given(arguments + 1, arguments + count);
    if (!given.empty() && given.size() != 6)
      throw UsageError("Usage: bench_slider [IMAGE I J K LOWER UPPER]");
    std::vector<Drag> drags{{"White matter", {60, 120, 101}, 98, 130}, {"Ventricles", {80, 118, 93}, 10, 55}};
    if (!given.empty())
      drags = {{given[0],
                {std::stol(given[1]), std::stol(given[2]), std::stol(given[3])},
                std::stod(given[4]),
                std::stod(given[5])}};
    const Image image = readImage(given.empty() ? test::demoFile("ch2.nii.gz").string() : given[0]).image;
    Device device;
    Solver solver(device, image);
    fmt::print(
        "{}\n\n| Structure | Voxels | Steps | Settled, ms | Slices on the host, ms | Longest, ms "
        "|\n|---|---|---|---|---|---|\n",
        device.info().name);
    for (const Drag& drag : drags) timeDrag(solver, image.geometry(), drag, device.info().gpu ? 21 : 3);
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
  }
}
