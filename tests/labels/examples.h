#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/image/label_set.h"
#include "tests/support/fixtures.h"

namespace isofront::test {

/// Any size from 2 to `most`, any spacing, and axes turned any way and mirrored half of the time.
Geometry randomGrid(std::mt19937& random, std::int64_t most);
SparseMask randomVoxels(std::mt19937& random, const Geometry& grid, unsigned percent);
SparseMask boxVoxels(const Geometry& grid, const Region& box);

/// Label 2 is a box, 5 scattered voxels that overlap it, and 300 is empty. The names are awkward.
LabelSet overlappingLabels(const Geometry& grid);

std::string fileBytes(const std::filesystem::path& path);

/// Runs peer.py and returns what it prints. Throws if it fails.
std::string runPeer(std::vector<std::string> arguments);

/// Whether peer.py, reading the file, finds these labels' voxels at the same physical points. Empty labels
/// aside, they must come in the same order.
bool peerSees(const std::filesystem::path& path, const LabelSet& labels);

}  // namespace isofront::test
