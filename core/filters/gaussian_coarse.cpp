// A wide Gaussian is two Gaussians of sigma / √2. After the first, samples sigma / 2 apart lose nothing that
// float32 could hold, so it is only evaluated there, and the second only reads those. That is under 20
// products for each voxel and step, whatever sigma is.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/filters/gaussian.h"
#include "core/filters/gaussian_taps.h"
#include "core/filters/stencil.h"
#include "core/filters/tiling.h"

namespace isofront {
namespace {

/// A matrix with `taps` weights in each row. Rows with equal weights share them.
struct BandedMatrix {
  std::int32_t taps = 0;
  std::vector<std::array<std::int32_t, 2>> rows;  ///< The first column, and where the weights begin.
  std::vector<float> weights;
};

/// Samples along an axis at origin, origin + step, ..., in voxels.
struct AxisSamples {
  std::int64_t count;
  std::int64_t origin = 0;
  std::int64_t step = 1;
};

/// Convolves the samples `from` and evaluates at `to`. Weights beyond either end go to the last sample there.
BandedMatrix convolutionMatrix(const AxisSamples& from, const AxisSamples& to,
                               const std::vector<double>& taps, int order, double spacing) {
  const auto radius = static_cast<std::int64_t>(taps.size()) - 1;
  const double scale = static_cast<double>(from.step) / std::pow(spacing, order);
  BandedMatrix matrix{.taps = static_cast<std::int32_t>(std::min(2 * radius / from.step + 1, from.count))};
  std::vector<double> row(matrix.taps);
  std::vector<std::int32_t> byPhase(from.step, -1);  // Away from the ends, weights repeat with each sample.
  for (std::int64_t i = 0; i < to.count; ++i) {
    const std::int64_t centre = to.origin + i * to.step - from.origin;
    const auto begin = static_cast<std::int64_t>(
        std::ceil(static_cast<double>(centre - radius) / static_cast<double>(from.step)));
    const std::int64_t first = std::clamp<std::int64_t>(begin, 0, from.count - matrix.taps);
    std::int32_t own = -1;
    std::int32_t& start = first == begin && matrix.taps < from.count ? byPhase[centre % from.step] : own;
    const bool known = start >= 0;
    if (!known) start = static_cast<std::int32_t>(matrix.weights.size());
    matrix.rows.push_back({static_cast<std::int32_t>(first), start});
    if (known) continue;
    std::ranges::fill(row, 0);
    for (std::int64_t sample = begin; sample * from.step <= centre + radius; ++sample) {
      const std::int64_t ahead = sample * from.step - centre;
      row[std::clamp<std::int64_t>(sample, 0, from.count - 1) - first] +=
          taps[std::abs(ahead)] * (order == 1 && ahead < 0 ? -scale : scale);
    }

    for (const double weight : row) matrix.weights.push_back(static_cast<float>(weight));
  }
  return matrix;
}

DeviceImage multiplyAlong(Device& device, const DeviceImage& image, int axis, const BandedMatrix& matrix) {
  const Size& size = image.geometry.size;
  const bool gpu = device.shape() == KernelShape::Gpu;
  const std::int64_t inner = axis == 0 ? 1 : axis == 1 ? size[0] : size[0] * size[1];
  Geometry geometry = image.geometry;
  geometry.size[axis] = std::ssize(matrix.rows);
  const int lanes = gpu ? 1 : 8, span = gpu ? 1 : 128, each = span * lanes;
  const std::int64_t lines = geometry.voxelCount() / inner;
  const std::int64_t items =
      !gpu && inner == 1 ? lines / geometry.size[axis] : lines * ((inner + each - 1) / each);
  if (std::max(items, 2 * inner) > INT32_MAX)
    throw UsageError("The image is too large for so wide a Gaussian. Crop it.");
  DeviceImage result = allocateImage(device, geometry, PixelType::Float32);
  ProgramSource source = filterProgram(image.type, {"resample.cl"});
  source.defines.insert({{"LANES", std::to_string(lanes)}, {"SPAN", std::to_string(span)}});
  const auto narrow = [](std::int64_t value) { return static_cast<std::int32_t>(value); };
  device.kernel(source, "resample")(Launch::linear(items, gpu ? 128 : 1), image.buffer, narrow(inner),
                                    narrow(size[axis]), narrow(geometry.size[axis]), narrow(items),
                                    matrix.taps, device.upload(matrix.rows), device.upload(matrix.weights),
                                    result.buffer);
  return result;
}

/// The two steps along one axis. Where sigma is small, there is only the second.
class CoarseAxis {
 public:
  CoarseAxis(const Geometry& geometry, int axis, double sigma)
      : spacing_(geometry.spacing[axis]),
        sigma_(sigma / spacing_),
        radius_(gaussianRadius(sigma_)),
        fine_{geometry.size[axis]},
        coarse_(fine_) {
    if (sigma_ <= kWidestDirectSigma) return;
    const auto step = static_cast<std::int64_t>(sigma_ / 2);
    sigma_ /= std::numbers::sqrt2;
    radius_ = std::llround(5.7 * sigma_);
    coarse_ = {(fine_.count - 1 + 2 * radius_) / step + 1, -radius_, step};
  }

  [[nodiscard]] bool shrinks() const { return coarse_.step > 1; }
  [[nodiscard]] BandedMatrix shrinking() const {
    return convolutionMatrix(fine_, coarse_, gaussianTaps(sigma_, radius_, 0), 0, spacing_);
  }
  [[nodiscard]] BandedMatrix expanding(int order) const {
    return convolutionMatrix(coarse_, fine_, gaussianTaps(sigma_, radius_, order), order, spacing_);
  }

 private:
  double spacing_;
  double sigma_;  ///< Of one step, in voxels.
  std::int64_t radius_;
  AxisSamples fine_;
  AxisSamples coarse_;
};

}  // namespace

DeviceImage convolveCoarsely(const FilterJob& job, const DeviceImage& image, const Gaussian& gaussian) {
  const int axisCount = gaussian.axes(image.geometry), order = gaussian.order();
  std::vector<CoarseAxis> axes;
  axes.reserve(axisCount);
  for (int axis = 0; axis < axisCount; ++axis) axes.emplace_back(image.geometry, axis, gaussian.sigma);
  // The passes along i, which are the slowest, come when the image is smallest.
  DeviceImage coarse = image;
  for (int axis = axisCount - 1; axis >= 0; --axis) {
    if (axes[axis].shrinks()) coarse = multiplyAlong(job.device, coarse, axis, axes[axis].shrinking());
  }
  std::vector<DeviceImage> terms(order == 0 ? 1 : axisCount, coarse);
  for (int term = 0; term < std::ssize(terms); ++term) {
    job.progress.report(term / static_cast<double>(terms.size()));
    for (int axis = 0; axis < axisCount; ++axis) {
      terms[term] =
          multiplyAlong(job.device, terms[term], axis, axes[axis].expanding(axis == term ? order : 0));
    }
  }
  if (order == 0) return terms[0];
  if (order == 1)
    return applyPointwise(job.device, axisCount == 2 ? "sqrt(a * a + b * b)" : "sqrt(a * a + b * b + c * c)",
                          terms);
  return applyPointwise(job.device, axisCount == 2 ? "a + b" : "a + b + c", terms);
}

}  // namespace isofront
