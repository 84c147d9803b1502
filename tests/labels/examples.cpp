#include "tests/labels/examples.h"

#include <cmath>
#include <fstream>
#include <set>
#include <sstream>

#include "tests/support/program.h"

namespace isofront::test {

Geometry randomGrid(std::mt19937& random, std::int64_t most) {
  std::uniform_real_distribution<double> unit(-1, 1);
  Geometry grid;
  for (int axis = 0; axis < 3; ++axis) {
    grid.size[axis] = std::uniform_int_distribution<std::int64_t>(2, most)(random);
    grid.spacing[axis] = std::exp(1.5 * unit(random));
    grid.origin[axis] = 200 * unit(random);
  }
  for (int mirrors = 2 + static_cast<int>(random() % 2); mirrors > 0;
       --mirrors) {  // Two reflections make a turn.
    const std::array normal{unit(random), unit(random), unit(random)};
    const double square = normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2];
    for (int axis = 0; axis < 3; ++axis) {
      double along = 0;
      for (int row = 0; row < 3; ++row) along += normal[row] * grid.direction[3 * row + axis];
      for (int row = 0; row < 3; ++row) grid.direction[3 * row + axis] -= 2 * along * normal[row] / square;
    }
  }
  return grid;
}

SparseMask randomVoxels(std::mt19937& random, const Geometry& grid, unsigned percent) {
  return SparseMask(makeMask(grid, [&](const Index&) { return random() % 100 < percent; }));
}

SparseMask boxVoxels(const Geometry& grid, const Region& box) {
  return {grid, box, std::vector<std::uint8_t>(box.voxelCount(), 1)};
}

LabelSet overlappingLabels(const Geometry& grid) {
  std::mt19937 random(7);
  LabelSet labels(grid);
  labels.put({{2, "Großhirn, 左 := 1", {200, 30, 0}}, boxVoxels(grid, {{0, 0, 0}, {9, 7, 3}})});
  labels.put({{5, "=lesion", {12, 250, 99}},
              randomVoxels(random, grid, 20).united(boxVoxels(grid, {{}, {1, 1, 1}}))});
  labels.setStyle({300, "unused", {255, 255, 255}});
  return labels;
}

std::string fileBytes(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

std::string runPeer(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"/usr/bin/python3", ISOFRONT_PEER});
  const Outcome outcome = runProgram(arguments);
  if (outcome.status != 0) throw std::runtime_error(outcome.err);
  return outcome.out;
}

bool peerSees(const std::filesystem::path& path, const LabelSet& labels) {
  std::istringstream lines(runPeer({"points", path}));
  for (const Label& label : labels.labels()) {
    if (label.voxels.insideCount() == 0) continue;
    std::int64_t count = 0;
    lines >> count;
    std::set<std::array<std::int64_t, 3>> seen;
    for (Point point; count-- > 0 && lines >> point[0] >> point[1] >> point[2];) {
      const ContinuousIndex position = labels.geometry().toIndex(point);
      const Index voxel = nearestVoxel(position);
      if (!label.voxels.inside(voxel) || distance(labels.geometry(), position, toContinuous(voxel)) > 1e-3)
        return false;
      seen.insert(voxel.values);
    }
    if (std::ssize(seen) != label.voxels.insideCount()) return false;
  }
  return (lines >> std::ws).eof();
}

}  // namespace isofront::test
