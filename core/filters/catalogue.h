#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/parameters.h"
#include "core/base/progress.h"
#include "core/compute/device_image.h"
#include "core/filters/settings.h"

namespace isofront {

struct FilterJob;

/// A filter as users see it. docs/filters.md defines each one.
struct Filter {
  std::string_view name;   ///< As typed on the command line.
  std::string_view label;  ///< The caption in the window.
  std::string_view help;   ///< One sentence in plain words.
  ParameterList parameters;
  bool findsEdges = false;  ///< Whether the result's magnitude is large on edges and near 0 elsewhere.

  /// The voxels on each side, along each axis, that a voxel's result depends on.
  Size (*margin)(const Geometry&, const Parameters&) = nullptr;
  /// Sets the parameters that were left to be chosen from the image, and makes the result.
  DeviceImage (*run)(const FilterJob&, const DeviceImage&, Parameters&) = nullptr;
};

/// Every filter, in the order of menus and help.
const std::vector<Filter>& allFilters();

/// Throws UsageError, listing the names, if there is no such filter.
const Filter& findFilter(std::string_view name);

struct FilterStep {
  std::string name;
  Parameters parameters;  ///< Those that the filter does not declare are ignored.

  bool operator==(const FilterStep&) const = default;
};

std::vector<std::string> filterNames();

/// A step as typed: a name, perhaps followed by values, as in "canny:sigma=2,low=5" or
/// "laplacian:zero-crossings". Throws UsageError for an unknown name or a bad value.
FilterStep parseFilterStep(std::string_view text);

/// Steps that run in order, each on the result of the one before.
using FilterChain = std::vector<FilterStep>;

/// The filtered image, on the same grid, with the work queued on the device. The input is left as it is.
///
/// The result is float32, and NaN exactly where the input is not finite. Canny and zero crossings instead
/// give a uint8 mask of 0 and 1. If `used` is given, it receives the step with every automatic value filled
/// in. Throws UsageError for parameters that contradict each other.
DeviceImage applyFilter(Device& device, const DeviceImage& image, const FilterStep& step,
                        const Progress& progress = {}, FilterStep* used = nullptr);

/// As applyFilter(), without leaving the device between steps. An empty chain returns the image itself.
DeviceImage applyChain(Device& device, const DeviceImage& image, const FilterChain& chain,
                       const Progress& progress = {}, FilterChain* used = nullptr);

/// The voxels to add on each side of a region, so that filtering that crop previews the region.
///
/// The preview is exact except for what depends on the whole image: automatic values (pass a `used` chain to
/// fix them), the mean gradient that scales diffusion's conductance, and Canny edges that leave the crop.
Size chainMargin(const Geometry& geometry, const FilterChain& chain);

}  // namespace isofront
