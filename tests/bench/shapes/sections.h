#pragma once

#include <filesystem>

#include "core/compute/device.h"
#include "tests/bench/solver/table.h"

namespace isofront::bench {

struct ShapeBench {
  Device& device;
  bool peers = true;

  /// The median seconds of each job, until the device has finished. A first run, which builds kernels, is not
  /// timed.
  [[nodiscard]] std::vector<double> seconds(const std::vector<std::function<void()>>& jobs) const;
  /// What a peer prints. Empty, with the reason on standard error, where it is left out, absent or fails.
  [[nodiscard]] std::string runPeer(std::vector<std::string> command) const;
};

/// Writes the voxels alone, and returns the path.
std::string savedRaw(const Image& image, const std::filesystem::path& path);

void accuracySection(const ShapeBench& bench);
void detectSection(const ShapeBench& bench);
void votingSection(const ShapeBench& bench);
void thinningSection(const ShapeBench& bench);
void radiographSection(const ShapeBench& bench);

}  // namespace isofront::bench
