#include "core/edit/slices.h"

#include "core/compute/components.h"
#include "core/edit/crop.h"

namespace isofront {
namespace {

/// The axes that run across and down a slice.
std::pair<int, int> axesWithin(int axis) {
  return {axis == 0 ? 1 : 0, axis == 2 ? 1 : 2};
}

/// Ascending.
std::vector<std::int64_t> drawnSlices(const SparseMask& voxels, int axis) {
  std::vector<std::uint8_t> drawn(voxels.geometry().size[axis]);
  voxels.forEachRun(voxels.bounds(), [&](const Index& first, std::int64_t length) {
    std::fill_n(drawn.begin() + first[axis], axis == 0 ? length : 1, 1);
  });
  std::vector<std::int64_t> slices;
  for (std::int64_t slice = 0; slice < std::ssize(drawn); ++slice) {
    if (drawn[slice] != 0) slices.push_back(slice);
  }
  return slices;
}

using Shift = std::array<double, 2>;

/// A share of a shift, in whole pixels.
Index shareOf(const Shift& shift, double share) {
  return {std::lround(share * shift[0]), std::lround(share * shift[1]), 0};
}

/// One slice as a 2D field of signed distances, negative inside.
class SliceShape {
 public:
  /// `slice` must leave a rim of empty voxels.
  SliceShape(Device& device, const SparseMask& voxels, const Region& slice, int axis) {
    const auto [across, down] = axesWithin(axis);
    const auto& spacing = voxels.geometry().spacing;
    flat_ = {.size = {slice.size()[across], slice.size()[down], 1},
             .spacing = {spacing[across], spacing[down], spacing[across]}};
    const Mask mask = Mask::whereNonZero(voxels.toMask(slice).image().withGeometry(flat_));
    const Image toInside = edit::distancesOf(device, mask, DistanceTo::Inside);
    const Image toOutside = edit::distancesOf(device, mask, DistanceTo::Outside);
    distances_.resize(mask.voxels().size());
    std::ranges::transform(toInside.voxels<float>(), toOutside.voxels<float>(), distances_.begin(),
                           std::minus());
    const auto count = static_cast<double>(mask.insideCount());
    forEachVoxel(flat_.region(), [&](const Index& pixel) {
      for (const int side : {0, 1}) centre_[side] += mask.inside(pixel) ? pixel[side] / count : 0;
    });
  }

  [[nodiscard]] const Geometry& flat() const { return flat_; }

  [[nodiscard]] double at(const Index& pixel, const Index& shift = {}) const {
    Index moved;
    double beyond = 0;
    for (const int side : {0, 1}) {
      const std::int64_t wanted = pixel[side] + shift[side];
      moved[side] = std::clamp<std::int64_t>(wanted, 0, flat_.size[side] - 1);
      beyond += static_cast<double>(std::abs(wanted - moved[side])) * flat_.spacing[side];
    }
    return distances_[flat_.offset(moved)] + beyond;
  }

  /// From centre to centre, unless the two fit better where they are, as when a branch appears.
  [[nodiscard]] Shift shiftTo(const SliceShape& next) const {
    const Shift shift{next.centre_[0] - centre_[0], next.centre_[1] - centre_[1]};
    std::int64_t gain = 0;
    forEachVoxel(flat_.region(), [&, whole = shareOf(shift, 1)](const Index& pixel) {
      if (at(pixel) < 0) gain += (next.at(pixel, whole) < 0) - (next.at(pixel) < 0);
    });
    return gain > 0 ? shift : Shift{};
  }

 private:
  Geometry flat_;
  std::vector<float> distances_;
  Shift centre_{};
};

}  // namespace

int drawnAxis(const SparseMask& voxels) {
  std::array<std::pair<std::int64_t, std::int64_t>, 3> scores{};
  for (int axis = 0; axis < 3; ++axis) {
    const std::vector<std::int64_t> slices = drawnSlices(voxels, axis);
    for (std::size_t place = 0; place < slices.size(); ++place) {
      const bool afterGap = place == 0 || slices[place] - slices[place - 1] > 1;
      const bool beforeGap = place + 1 == slices.size() || slices[place + 1] - slices[place] > 1;
      scores[axis].first += afterGap && beforeGap ? 1 : 0;
    }
    scores[axis].second = voxels.bounds().size()[axis] - std::ssize(slices);
  }
  return static_cast<int>(std::ranges::max_element(scores) - scores.begin());
}

SparseMask filledBetweenSlices(Device& device, const SparseMask& voxels, int axis, const Progress& progress) {
  const Region box = grown(voxels.bounds(), 1);
  const std::vector<std::int64_t> slices = drawnSlices(voxels, axis);
  SparseMask filled = voxels;
  for (std::size_t place = 1; place < slices.size(); ++place) {
    const std::int64_t first = slices[place - 1];
    const std::int64_t last = slices[place];
    if (last - first == 1) continue;
    const SliceShape from(device, voxels, sliceOf(box, axis, first), axis);
    const SliceShape to(device, voxels, sliceOf(box, axis, last), axis);
    const Shift shift = from.shiftTo(to);
    for (std::int64_t slice = first + 1; slice < last; ++slice) {
      progress.report(static_cast<double>(slice - box.begin[axis]) / static_cast<double>(box.size()[axis]));
      const double share = static_cast<double>(slice - first) / static_cast<double>(last - first);
      const Index back = shareOf(shift, -share), ahead = shareOf(shift, 1 - share);
      std::vector<std::uint8_t> inside;
      forEachVoxel(from.flat().region(), [&](const Index& pixel) {
        inside.push_back((1 - share) * from.at(pixel, back) + share * to.at(pixel, ahead) < 0);
      });
      filled = filled.united({voxels.geometry(), sliceOf(box, axis, slice), inside});
    }
  }
  return filled;
}

SparseMask withoutHolesInSlices(Device& device, const SparseMask& voxels, int axis) {
  if (voxels.insideCount() == 0) return voxels;
  // The slices lie below each other in one picture. Their empty rims join all that is outside to its corner.
  const Region box = grown(voxels.bounds(), 1);
  const auto [across, down] = axesWithin(axis);
  const Size size = box.size();
  Size strides{};
  strides[across] = 1;
  strides[down] = size[across];
  strides[axis] = size[across] * size[down];
  const auto offsetOf = [&](const Index& voxel) {
    return (voxel[0] - box.begin[0]) * strides[0] + (voxel[1] - box.begin[1]) * strides[1] +
           (voxel[2] - box.begin[2]) * strides[2];
  };
  Mask empty({.size = {size[across], size[down] * size[axis], 1}});
  const auto pixels = empty.voxels();
  std::ranges::fill(pixels, 1);
  voxels.forEachRun(voxels.bounds(), [&](const Index& first, std::int64_t length) {
    for (std::int64_t at = offsetOf(first); length > 0; --length, at += strides[0]) pixels[at] = 0;
  });
  const Image spaces =
      download(connectedComponents(device, upload(device, empty.image()), Connectivity::Faces).labels);
  const auto numbers = spaces.voxels<std::uint32_t>();
  std::vector<std::uint8_t> filled(voxels.bounds().voxelCount());
  auto next = filled.begin();
  forEachVoxel(voxels.bounds(),
               [&](const Index& voxel) { *next++ = numbers[offsetOf(voxel)] != numbers[0]; });
  return {voxels.geometry(), voxels.bounds(), filled};
}

}  // namespace isofront
