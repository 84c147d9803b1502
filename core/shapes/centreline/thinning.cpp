#include "core/shapes/centreline/thinning.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/compute/bit_rows.h"
#include "core/shapes/packed.h"

namespace isofront {
namespace {

/// See kernels/shapes/thinning.cl.
struct Subfields {
  int rowWords, margin, words, planeWords;
};

Subfields subfieldsOf(const Size& size, int lanes) {
  const int rowWords = static_cast<int>((size[0] + 1) / 2 / 32 + 1);
  const int words = (static_cast<int>(rowWords * ((size[1] + 1) / 2)) + lanes - 1) / lanes * lanes;
  return {rowWords, rowWords + 1, words, words + 2 * (rowWords + 1)};
}

/// One of the six directions. The one that has peeled least deeply goes next, so that a tube of thick slices
/// stays round as it shrinks.
struct Peeling {
  shapes::Int4 direction{};
  double step = 0;
  double depth = 0;
  int lastPass = 0;
};

std::vector<Peeling> peelingsOf(const Geometry& grid) {
  constexpr double kMostUnequal = 16;
  std::vector<Peeling> peelings;
  for (const int axis : {1, 0, 2}) {
    if (grid.size[axis] == 1) continue;
    // In quarters, so that rounding in a file's spacing changes nothing.
    const double step = std::round(4 * std::min(grid.spacing[axis] / grid.finestSpacing(), kMostUnequal));
    for (const int side : {-1, 1})
      peelings.emplace_back(Peeling{.step = step, .depth = step / 2}).direction[axis] = side;
  }
  return peelings;
}

}  // namespace

DeviceImage thin(Device& device, const DeviceImage& mask, const Progress& progress) {
  if (mask.type != PixelType::UInt8) throw std::invalid_argument("A mask must be uint8.");
  const Size& size = mask.geometry.size;
  const bool gpu = device.shape() == KernelShape::Gpu;
  const BitRows rows(size);
  const Subfields layout = subfieldsOf(size, device.lanes());
  const std::size_t bytes = (size[2] + 2) * 4 * layout.planeWords * sizeof(std::uint32_t);
  const Buffer bits = device.allocate(bytes), before = device.allocate(bytes);
  const Buffer changed = device.allocate((size[2] + 2) * sizeof(int));
  for (const Buffer& buffer : {bits, before, changed}) buffer.fill(0);
  rows.launch(device, "shapes/subfields.cl", "splitSubfields", false, mask.buffer, layout, bits);

  const std::int64_t group =
      !gpu ? 1 : std::min<std::int64_t>(device.info().gpu ? 512 : 32, device.info().largestGroup);
  const Kernel kernel =
      device.kernel({{"shapes/thinning.cl"}, {{"GROUP", std::to_string(group)}}}, "thinSlices");
  std::vector<Peeling> peelings = peelingsOf(mask.geometry);
  // It is done once every direction has finished a pass since the last change.
  shapes::Int4 unfinished{0, 0, 1, INT32_MAX};
  int pass = 0, latest = 0;
  const auto due = [&](const Peeling& peeling) { return peeling.lastPass <= latest; };
  while (std::ranges::any_of(peelings, due) || unfinished[3] <= latest) {
    progress.report(pass / (pass + 60.0));  // The number of passes is not known ahead.
    for (const int end = pass + (gpu ? 24 : 6); pass < end;) {
      Peeling& next = *std::ranges::min_element(peelings, {}, &Peeling::depth);
      shapes::Int4 beginning = next.direction;
      beginning[3] = std::exchange(next.lastPass, ++pass);
      next.depth += next.step;
      kernel(Launch::linear((size[2] + 1 - pass % 2) / 2 * group, group), layout, bits, before, changed,
             std::exchange(unfinished, beginning), beginning, pass);
    }
    latest = std::ranges::max(changed.read<int>(size[2] + 2));
  }

  DeviceImage skeleton = allocateImage(device, mask.geometry, PixelType::UInt8);
  skeleton.buffer.fill(std::uint8_t{0});
  rows.launch(device, "shapes/subfields.cl", "joinSubfields", false, bits, layout, skeleton.buffer);
  return skeleton;
}

}  // namespace isofront
