#include "core/io/medical/resample.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <numbers>

#include "core/io/files/parallel.h"
#include "core/io/medical/contents.h"

namespace isofront::medical {
namespace {

/// In voxels. Smaller departures from a true grid come from rounding in the header.
constexpr double kGridTolerance = 0.1;
/// A few uneven slices become at most 257, and a tilt widens them.
constexpr std::int64_t kMostGrowth = 1024;

/// The stored slices, in voxels of the nominal grid.
struct SliceStack {
  Size size{};
  double skew = 0;  ///< The shift along i from one row to the next.
  std::vector<ContinuousIndex> starts;

  SliceStack(const StoredPlacement& placement, const Geometry& nominal) : size(placement.size) {
    skew = placement.steps[1].dot(axisOf(nominal, 0)) / nominal.spacing[0];
    for (std::int64_t k = 0; k < size[2]; ++k) {
      const Vector start = k == 0 ? placement.origin
                           : placement.slices.empty()
                               ? placement.origin + placement.steps[2] * static_cast<double>(k)
                               : placement.slices[k];
      starts.push_back(nominal.toIndex({start.x, start.y, start.z}));
    }
  }

  /// The least and greatest shift of a row along i or j.
  [[nodiscard]] std::array<double, 2> shifts(int axis) const {
    const auto [least, most] =
        std::ranges::minmax(starts, {}, [&](const auto& start) { return start[axis]; });
    const double lastRow = axis == 0 ? skew * static_cast<double>(size[1] - 1) : 0;
    return {least[axis] + std::min(0.0, lastRow), most[axis] + std::max(0.0, lastRow)};
  }

  [[nodiscard]] bool sheared() const {
    return std::max({-shifts(0)[0], shifts(0)[1], -shifts(1)[0], shifts(1)[1]}) > kGridTolerance;
  }

  [[nodiscard]] bool uneven() const {
    for (std::size_t k = 0; k < starts.size(); ++k) {
      if (std::abs(starts[k][2] - static_cast<double>(k)) > kGridTolerance) return true;
    }
    return false;
  }

  /// The smallest and largest gap between slices.
  [[nodiscard]] std::array<double, 2> gaps() const {
    std::array<double, 2> range{1, 1};
    for (std::size_t k = 1; k < starts.size(); ++k) {
      const double gap = starts[k][2] - starts[k - 1][2];
      range = {std::min(range[0], gap), std::max(range[1], gap)};
    }
    return range;
  }
};

/// The new grid, in voxels of the nominal one.
struct TargetGrid {
  Size size{};
  ContinuousIndex first;
  double sliceStep = 1;
};

TargetGrid gridAround(const SliceStack& stack) {
  TargetGrid grid{.size = stack.size};
  for (int axis = 0; axis < 2; ++axis) {
    const auto [least, most] = stack.shifts(axis);
    grid.first[axis] = std::round(least);
    grid.size[axis] += std::llround(std::min(std::round(most) - grid.first[axis], 1e12));
  }
  if (stack.uneven()) {
    // The smallest gap loses no slice. The cap keeps two nearly coincident slices from inflating the image.
    const auto extent = static_cast<double>(stack.size[2] - 1);
    const double steps = std::round(std::min(extent / stack.gaps()[0], std::max(4 * extent, 256.0)));
    grid.size[2] = std::llround(steps) + 1;
    grid.sliceStep = extent / steps;
  }
  return grid;
}

/// Two neighbours along an axis, and the weight of the second.
struct Neighbours {
  std::int64_t first = 0;
  double weight = 0;

  Neighbours(double position, bool nearest) {
    const double whole = std::floor(position + (nearest ? 0.5 : 1e-4));
    first = static_cast<std::int64_t>(whole);
    weight = nearest || position - whole < 1e-4 ? 0 : position - whole;
  }
};

/// A target row: weighted sums over the stored rows that cover it.
struct RowSums {
  std::vector<double> values;
  std::vector<double> weights;

  /// Adds a stored row, in which the target's first voxel lies at `start`. A row covers half a voxel more at
  /// each end.
  template <class T>
  void add(const T* row, std::int64_t length, double start, double weight, bool nearest) {
    const Neighbours along(start, nearest);
    const auto begin = std::max<std::int64_t>(0, std::llround(std::ceil(-0.5 - start)));
    const auto end = std::min(
        std::ssize(values), static_cast<std::int64_t>(std::ceil(static_cast<double>(length) - 0.5 - start)));
    const auto at = [&](std::int64_t i) {
      return static_cast<double>(row[std::clamp<std::int64_t>(i, 0, length - 1)]);
    };
    for (std::int64_t i = begin; i < end; ++i) {
      const double left = at(along.first + i);
      values[i] +=
          weight * (along.weight == 0 ? left : left + along.weight * (at(along.first + i + 1) - left));
      weights[i] += weight;
    }
  }
};

/// The stored slices on either side of a target slice.
Neighbours slicesAround(const SliceStack& stack, const TargetGrid& grid, std::int64_t k, bool nearest) {
  if (grid.size[2] == stack.size[2] && !stack.uneven()) return {static_cast<double>(k), true};
  const double height = static_cast<double>(k) * grid.sliceStep;
  const auto above = std::upper_bound(stack.starts.begin() + 1, stack.starts.end() - 1, height,
                                      [](double value, const auto& start) { return value < start[2]; });
  const double part = std::clamp((height - above[-1][2]) / (above[0][2] - above[-1][2]), 0.0, 1.0);
  return {static_cast<double>(above - stack.starts.begin() - 1) + part, nearest};
}

template <class T>
void resampleSlice(const T* stored, const SliceStack& stack, const TargetGrid& grid, std::int64_t k,
                   bool nearest, T padding, T* target) {
  const Neighbours slices = slicesAround(stack, grid, k, nearest);
  RowSums sums;
  for (std::int64_t j = 0; j < grid.size[1]; ++j, target += grid.size[0]) {
    sums.values.assign(grid.size[0], 0);
    sums.weights.assign(grid.size[0], 0);
    for (int side = 0; side < (slices.weight > 0 ? 2 : 1); ++side) {
      const ContinuousIndex& start = stack.starts[slices.first + side];
      const double y = grid.first[1] + static_cast<double>(j) - start[1];
      const auto lastRow = static_cast<double>(stack.size[1] - 1);
      if (y < -0.5 || y >= lastRow + 0.5) continue;
      const Neighbours rows(std::clamp(y, 0.0, lastRow), nearest);
      for (int below = 0; below < (rows.weight > 0 ? 2 : 1); ++below) {
        const std::int64_t row = rows.first + below;
        const double weight =
            (side ? slices.weight : 1 - slices.weight) * (below ? rows.weight : 1 - rows.weight);
        sums.add(stored + ((slices.first + side) * stack.size[1] + row) * stack.size[0], stack.size[0],
                 grid.first[0] - start[0] - stack.skew * static_cast<double>(row), weight, nearest);
      }
    }
    for (std::int64_t i = 0; i < grid.size[0]; ++i) {
      const double value = sums.weights[i] < 0.5 ? padding : sums.values[i] / sums.weights[i];
      target[i] = static_cast<T>(std::is_integral_v<T> ? value + std::copysign(0.5, value) : value);
    }
  }
}

/// Whether the voxels take so few whole values that they must be labels.
template <class T>
bool looksLikeLabels(std::span<const T> voxels) {
  constexpr std::size_t kMostLabels = 32;
  std::vector<T> seen;
  for (std::size_t n = 0; n < voxels.size(); ++n) {
    if ((n > 0 && voxels[n] == voxels[n - 1]) || std::ranges::contains(seen, voxels[n])) continue;
    if (seen.size() == kMostLabels || std::trunc(voxels[n]) != voxels[n]) return false;
    seen.push_back(voxels[n]);
  }
  return true;
}

Image resampled(const Image& stored, const SliceStack& stack, const TargetGrid& grid,
                const Geometry& geometry, bool labels, const Progress& progress) {
  Image result(geometry, stored.type());
  stored.visit([&]<class T>(std::span<const T> voxels) {
    const bool nearest = labels || looksLikeLabels(voxels);
    T padding = labels ? 0 : std::numeric_limits<T>::max();
    if (!labels) {
      for (const T value : voxels) padding = std::min(padding, value);
    }
    forEachInParallel(grid.size[2], progress, [&](std::int64_t k, int /*worker*/, const Progress& /*pulse*/) {
      resampleSlice(voxels.data(), stack, grid, k, nearest, padding,
                    &result.voxels<T>()[geometry.offset({0, 0, k})]);
    });
  });
  return result;
}

std::string resamplingNotice(const SliceStack& stack, const StoredPlacement& placement,
                             const Geometry& nominal, const Geometry& grid) {
  std::vector<std::string> causes;
  if (stack.sheared()) {
    const double tilt =
        nominal.is2d() ? 0 : std::acos(std::min(1.0, placement.steps[2].unit().dot(axisOf(nominal, 2))));
    const double skew = std::acos(std::min(1.0, placement.steps[1].unit().dot(axisOf(nominal, 1))));
    causes.push_back(fmt::format("is sheared by {:.1f}°", std::max(tilt, skew) * 180 / std::numbers::pi));
  }
  if (stack.uneven()) {
    causes.push_back(
        fmt::format("has uneven gaps of {:.4g} to {:.4g} mm between slices, so some may be missing",
                    stack.gaps()[0] * nominal.spacing[2], stack.gaps()[1] * nominal.spacing[2]));
  }
  return fmt::format(
      "The image {}. It was resampled to {} voxels of {:.4g} mm; seeds and saved masks use that grid.",
      fmt::join(causes, " and "), fmt::join(grid.size, " × "), fmt::join(grid.spacing, " × "));
}

}  // namespace

bool putOnTrueGrid(std::vector<Image>& parts, const StoredPlacement& placement, bool labels,
                   Warnings& warnings, const Progress& progress) {
  const Geometry nominal = placement.nominalGrid();
  const SliceStack stack(placement, nominal);
  if (!stack.sheared() && !stack.uneven()) {
    for (Image& part : parts) part = part.withGeometry(nominal);
    return false;
  }
  const TargetGrid grid = gridAround(stack);
  checkLimits(grid.size, std::ssize(parts), pixelBytes(parts.front().type()));
  if (Region{{}, {grid.size}}.voxelCount() > kMostGrowth * nominal.voxelCount())
    failDamaged("its slices or rows are shifted by many times their own width");
  Geometry geometry = nominal;
  geometry.size = grid.size;
  geometry.origin = nominal.toPoint(grid.first);
  geometry.spacing[2] *= grid.sliceStep;
  const double share = 1 / static_cast<double>(parts.size());
  double done = 0;
  for (Image& part : parts) {
    part = resampled(part, stack, grid, geometry, labels, progress.stage(done, done + share));
    done += share;
  }
  warnings.push_back(resamplingNotice(stack, placement, nominal, geometry));
  return true;
}

}  // namespace isofront::medical
