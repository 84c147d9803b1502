#include "core/recipe/voxel_runs.h"

#include <fmt/format.h>

#include <charconv>

#include "core/base/error.h"

namespace isofront {

std::string runsText(const SparseMask& voxels) {
  const Geometry& grid = voxels.geometry();
  std::string text;
  std::int64_t written = 0;  // The run that is being joined is from `begin` to `end`.
  std::int64_t begin = 0;
  std::int64_t end = 0;
  const auto flush = [&] {
    if (end == begin) return;
    for (const std::int64_t count : {begin - written, end - begin}) {
      const fmt::format_int digits(count);
      text.append(digits.data(), digits.size()).push_back(' ');
    }
    written = end;
  };
  std::vector<std::pair<std::int64_t, std::int64_t>> runs;
  Region plane = voxels.bounds();
  for (; plane.begin[2] < voxels.bounds().end[2]; ++plane.begin[2]) {
    plane.end[2] = plane.begin[2] + 1;
    runs.clear();
    voxels.forEachRun(plane, [&](const Index& first, std::int64_t length) {
      runs.emplace_back(grid.offset(first), length);
    });
    std::ranges::stable_sort(runs);
    for (const auto& [offset, length] : runs) {
      if (offset != end) {
        flush();
        begin = offset;
      }
      end = offset + length;
    }
  }
  flush();
  if (!text.empty()) text.pop_back();
  return text;
}

SparseMask parseRuns(std::string_view text, const Geometry& grid) {
  SparseMask::Builder builder(grid);
  std::int64_t offset = 0;
  bool inside = false;
  for (const char *next = text.data(), *last = next + text.size(); next < last; inside = !inside) {
    std::int64_t count = 0;
    const auto [stop, error] = std::from_chars(next, last, count);
    if (error != std::errc() || (stop < last && *stop != ' ') || count < 0 ||
        count > grid.voxelCount() - offset)
      throw Error("A set of voxels is malformed, or does not fit the grid.");
    next = stop + (stop < last ? 1 : 0);
    for (std::int64_t at = offset; inside && at < offset + count;) {
      const std::int64_t row = at / grid.size[0];
      const std::int64_t length = std::min(offset + count, (row + 1) * grid.size[0]) - at;
      builder.addRun({at % grid.size[0], row % grid.size[1], row / grid.size[1]}, length);
      at += length;
    }
    offset += count;
  }
  return builder.finish();
}

}  // namespace isofront
