#include "core/scene/fill.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/scene/tiles.h"

namespace isofront {
namespace {

constexpr std::int64_t kFrameStrips = 8;
constexpr std::int64_t kFrameStripRows = 32;
/// An edge is straight if it lies within a pixel of the line between its places so many rows up and down.
constexpr std::int64_t kStraightRows = 8;

/// From the top of the scene to its bottom, leaving out those in which no row begins or ends with a zero.
std::vector<Image> stripsWithZeroEnds(const Scene& scene) {
  const Size& size = scene.grid().size;
  const std::int64_t rows = std::min(kFrameStripRows, size[1]);
  std::vector<Image> strips;
  for (std::int64_t n = 0; n < kFrameStrips; ++n) {
    const std::int64_t top = n * (size[1] - rows) / (kFrameStrips - 1);
    const auto hasZero = [&](std::int64_t column) {
      const Image values = scene.values({{column, top, 0}, {column + 1, top + rows, 1}});
      return std::ranges::contains(values.voxels<float>(), 0.0F);
    };
    if (hasZero(0) || hasZero(size[0] - 1))
      strips.push_back(scene.values({{0, top, 0}, {size[0], top + rows, 1}}));
  }
  return strips;
}

/// By how many rows the straight edges of the runs of zeros outnumber the bent ones.
std::int64_t straightness(std::span<const float> strip, std::int64_t width) {
  const auto zerosBeginning = [](const auto& row) {
    return std::ranges::distance(row | std::views::take_while([](float value) { return value == 0; }));
  };
  std::array<std::vector<std::int64_t>, 2> sides;
  for (const auto row : strip | std::views::chunk(width)) {
    sides[0].push_back(zerosBeginning(row));
    sides[1].push_back(zerosBeginning(row | std::views::reverse));
  }
  std::int64_t lead = 0;
  for (const std::vector<std::int64_t>& runs : sides) {
    for (std::int64_t j = kStraightRows; j + kStraightRows < std::ssize(runs); ++j) {
      const std::array three{runs[j - kStraightRows], runs[j], runs[j + kStraightRows]};
      if (std::ranges::min(three) == 0 || std::ranges::max(three) == width) continue;
      lead += std::abs(three[0] - 2 * three[1] + three[2]) <= 2 ? 1 : -1;
    }
  }
  return lead;
}

/// Unlike a mask, in which most pixels equal their neighbours.
bool isSpeckled(std::span<const float> values) {
  std::int64_t lead = 0;
  for (const auto [left, right] : values | std::views::pairwise) {
    if (!std::isnan(left + right)) lead += left != right ? 1 : -1;
  }
  return lead > 0;
}

}  // namespace

bool blankFillValues(std::span<float> values, bool wholeNumbers) {
  // Whole numbers may be hundredths of a dB, among which -99 and -999 are data.
  const bool fractions = !wholeNumbers;
  int found = 0;
  for (float& value : values) {
    const bool fill = (value == -9999) | (value <= -32767) | (fractions & ((value == -999) | (value == -99)));
    found |= static_cast<int>(fill);
    value = fill ? NAN : value;
  }
  return found != 0;
}

void blankZeroEnds(std::span<float> row) {
  for (auto value = row.begin(); value != row.end() && *value == 0; ++value) *value = NAN;
  for (auto value = row.rbegin(); value != row.rend() && *value == 0; ++value) *value = NAN;
}

bool blankZeroFrame(std::span<float> rows, std::int64_t width) {
  const auto zeros = std::ranges::count(rows, 0.0F);
  for (const auto row : rows | std::views::chunk(width)) blankZeroEnds(row);
  return 4 * std::ranges::count(rows, 0.0F) < zeros;
}

bool hasZeroFrame(const Scene& scene) {
  const std::int64_t width = scene.grid().size[0];
  std::vector<float> rows;
  std::int64_t straight = 0;
  for (const Image& strip : stripsWithZeroEnds(scene)) {
    straight += straightness(strip.voxels<float>(), width);
    rows.append_range(strip.voxels<float>());
  }
  return straight >= 0 && blankZeroFrame(rows, width) && isSpeckled(rows);
}

std::optional<Image> withoutFill(const Scene& scene) {
  const bool whole = scene.info().wholeNumbers;
  const auto hasFill = [&](const SceneTile& tile) {
    Image values = scene.values(tile.core);
    return blankFillValues(values.voxels<float>(), whole);
  };
  const bool framed = hasZeroFrame(scene);
  if (!framed && std::ranges::none_of(sceneTiles(scene.grid(), 0, 0), hasFill)) return {};
  Image values = scene.values(scene.grid().region());
  if (framed) blankZeroFrame(values.voxels<float>(), scene.grid().size[0]);
  blankFillValues(values.voxels<float>(), whole);
  return values;
}

}  // namespace isofront
