#include "core/scene/class_map.h"

#include <algorithm>
#include <cstring>
#include <limits>
#include <numeric>

#include "core/image/runs.h"

namespace isofront {
namespace {

class LimitedScene : public Scene {
 public:
  LimitedScene(ScenePointer whole, Mask leftOut)
      : Scene(whole->info()), whole_(std::move(whole)), leftOut_(std::move(leftOut)) {}

  void read(const Region& window, float* target, std::int64_t stride) const override {
    const std::int64_t width = window.size()[0];
    const auto rowOut = [&](std::int64_t j) {
      return &leftOut_.voxels()[grid().offset({window.begin[0], j, 0})];
    };
    std::int64_t firstKept = window.begin[1];
    while (firstKept < window.end[1] && std::memchr(rowOut(firstKept), 0, width) == nullptr) ++firstKept;
    if (firstKept < window.end[1]) whole_->read(window, target, stride);
    for (std::int64_t j = window.begin[1]; j < window.end[1]; ++j, target += stride) {
      const std::uint8_t* out = rowOut(j);
      for (std::int64_t i = 0; i < width; ++i)
        target[i] = out[i] != 0 ? std::numeric_limits<float>::quiet_NaN() : target[i];
    }
  }

 private:
  ScenePointer whole_;
  Mask leftOut_;
};

/// Finds the patches of a map row by row. Its memory follows their number, where a label for each pixel of a
/// whole scene would take gigabytes.
class PatchSweep {
 public:
  /// Calls `visit(first, length, patch)` for each run. Every sweep numbers the runs alike.
  template <class Visit>
  void sweep(const Image& pixels, Visit visit) {
    std::vector<Run> above;
    std::vector<Run> row;
    std::int64_t rowNumber = -2;
    std::size_t next = 0;
    std::uint32_t patches = 0;
    const auto* values = pixels.voxels<std::uint8_t>().data();
    forEachValueRun(pixels.geometry().region(), values,
                    [&](const Index& first, std::int64_t length, auto value) {
                      if (value == ClassMap::kNoData) return;
                      if (first[1] != rowNumber) {
                        above.swap(row);
                        if (first[1] != rowNumber + 1) above.clear();
                        row.clear();
                        rowNumber = first[1];
                        next = 0;
                      }
                      Run run{first[0], first[0] + length, patches, value};
                      while (next < above.size() && above[next].end < run.begin) ++next;
                      for (std::size_t n = next; n < above.size() && above[n].begin <= run.end; ++n) {
                        if (above[n].value != value) continue;
                        if (run.patch == patches) run.patch = above[n].patch;
                        parents_[root(above[n].patch)] = root(run.patch);
                      }
                      if (run.patch == patches) ++patches;
                      if (patches > parents_.size()) parents_.push_back(run.patch);
                      row.push_back(run);
                      visit(first, length, run.patch);
                    });
  }

  std::uint32_t root(std::uint32_t patch) {
    while (parents_[patch] != patch) patch = parents_[patch] = parents_[parents_[patch]];
    return patch;
  }

 private:
  struct Run {
    std::int64_t begin;
    std::int64_t end;
    std::uint32_t patch;
    std::uint8_t value;
  };
  std::vector<std::uint32_t> parents_;
};

void dropSmallPatches(Image& pixels, double smallest) {
  PatchSweep patches;
  std::vector<std::int64_t> sizes;
  patches.sweep(pixels, [&](const Index&, std::int64_t length, std::uint32_t patch) {
    if (patch == sizes.size()) sizes.push_back(0);
    sizes[patch] += length;
  });
  for (std::uint32_t patch = 0; patch < sizes.size(); ++patch) {
    if (patches.root(patch) != patch) sizes[patches.root(patch)] += sizes[patch];
  }
  patches.sweep(pixels, [&](const Index& first, std::int64_t length, std::uint32_t patch) {
    if (static_cast<double>(sizes[patches.root(patch)]) < smallest)
      std::fill_n(&pixels.voxels<std::uint8_t>()[pixels.geometry().offset(first)], length, 0);
  });
}

}  // namespace

ClassMap::ClassMap(const Geometry& grid, std::vector<MapClass> names)
    : pixels(grid, PixelType::UInt8), classes(std::move(names)) {}

void ClassMap::put(const SceneTile& tile, std::span<const std::uint8_t> padded) {
  const Region& core = tile.core;
  for (std::int64_t j = core.begin[1]; j < core.end[1]; ++j) {
    const std::int64_t from =
        (j - tile.padded.begin[1]) * tile.padded.size()[0] + core.begin[0] - tile.padded.begin[0];
    std::copy_n(&padded[from], core.size()[0],
                &pixels.voxels<std::uint8_t>()[pixels.geometry().offset({core.begin[0], j, 0})]);
  }
}

std::array<std::int64_t, 256> ClassMap::counts() const {
  std::array<std::int64_t, 256> counts{};
  forEachValueRun(pixels.geometry().region(), pixels.voxels<std::uint8_t>().data(),
                  [&](const Index&, std::int64_t length, std::uint8_t value) { counts[value] += length; });
  counts[0] = pixels.geometry().voxelCount() - std::reduce(counts.begin(), counts.end());
  return counts;
}

std::int64_t ClassMap::foundCount() const {
  const auto all = counts();
  return std::reduce(all.begin() + 1, all.end() - 1);
}

ScenePointer limitedScene(ScenePointer scene, const ResultLimits& limits) {
  if (limits.leftOut.empty()) return scene;
  return std::make_shared<LimitedScene>(std::move(scene), limits.leftOut);
}

void finishMap(ClassMap& map, const ResultLimits& limits) {
  if (!limits.leftOut.empty()) {
    const std::span<std::uint8_t> values = map.pixels.voxels<std::uint8_t>();
    std::ranges::transform(
        values, limits.leftOut.voxels(), values.begin(),
        [](std::uint8_t value, std::uint8_t out) { return out != 0 ? ClassMap::kNoData : value; });
  }
  if (limits.smallestPixels > 1) dropSmallPatches(map.pixels, limits.smallestPixels);
}

}  // namespace isofront
