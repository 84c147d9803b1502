#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/compute/device.h"

namespace isofront {

/// How a filter's kernel is launched. It changes the time and never the result.
struct LaunchShape {
  int width = 1;      ///< Items of a work-group along i; in the CPU shape, voxels of a tile.
  int height = 1;     ///< The same along j.
  int rows = 1;       ///< Voxels of a column that an item computes together.
  int depth = 1;      ///< Slices that a group walks through, where the window spans slices.
  bool local = true;  ///< Whether windows are read from local memory or straight from the image.

  /// Such as "32x8 rows 4 depth 1 local".
  [[nodiscard]] std::string name() const;
  bool operator==(const LaunchShape&) const = default;
};

/// Kernels that are tuned together.
enum class KernelFamily { Gaussian, Edges, Canny, Median, Diffusion };

/// What one launch shape is chosen for.
struct Workload {
  KernelFamily family = KernelFamily::Edges;
  bool volume = false;
  bool large = false;  ///< At least 2²⁰ voxels.

  /// Such as "canny 2D large".
  [[nodiscard]] std::string name() const;
};

Workload workloadOf(KernelFamily family, const Geometry& geometry);
std::vector<Workload> allWorkloads();

/// The shapes worth trying on a device. The first is the default.
std::vector<LaunchShape> candidateShapes(const Device& device, const Workload& workload);

/// A launch shape for each workload of one device.
class Tuning {
 public:
  /// What was saved for this device and driver, read once in a process. A file that is missing, damaged or
  /// written for anything else gives the defaults.
  static std::shared_ptr<const Tuning> of(const Device& device);
  /// Where that is kept. Empty for a device without a cache folder.
  static std::filesystem::path fileOf(const Device& device);

  [[nodiscard]] LaunchShape shape(const Device& device, const Workload& workload) const;
  Tuning& choose(const Workload& workload, const LaunchShape& shape);
  /// Makes this the device's tuning, from now on and for later runs. Throws Error if it cannot be written.
  void save(const Device& device) const;

 private:
  static Tuning read(const Device& device);

  std::map<std::string, LaunchShape> chosen_;
};

}  // namespace isofront
