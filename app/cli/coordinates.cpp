#include "app/cli/coordinates.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/text.h"

namespace isofront::cli {
namespace {

Index parseIndex(std::string_view text, std::string_view option, bool needsK) {
  const auto parts = split(text, ',');
  if (parts.size() > 3 || parts.size() < (needsK ? 3 : 2)) {
    throw UsageError(fmt::format("{} needs voxel indices as {}, not '{}'.", option,
                                 needsK ? "I,J,K in a 3D image" : "I,J or I,J,K", text));
  }
  ContinuousIndex position;
  for (std::size_t axis = 0; axis < parts.size(); ++axis) {
    position[axis] = parseNumber(parts[axis], option);
    if (position[axis] != std::round(position[axis])) {
      throw UsageError(fmt::format("{} takes whole voxel indices, not '{}'.", option, text));
    }
  }
  return nearestVoxel(position);
}

}  // namespace

Seed parseSeed(std::string_view text, std::string_view option, bool needsK) {
  const std::size_t colon = text.find(':');
  Seed seed{parseIndex(text.substr(0, colon), option, needsK)};
  if (colon != std::string_view::npos)
    seed.radius = parseNumber(text.substr(colon + 1), fmt::format("The radius of {}", option));
  return seed;
}

Region parseBox(std::string_view text, std::string_view option, bool needsK) {
  const auto corners = split(text, ':');
  if (corners.size() != 2)
    throw UsageError(fmt::format("{} needs two corners as I,J,K:I,J,K, not '{}'.", option, text));
  const Index first = parseIndex(corners[0], option, needsK);
  const Index second = parseIndex(corners[1], option, needsK);
  Region box;
  for (int axis = 0; axis < 3; ++axis) {
    box.begin[axis] = std::min(first[axis], second[axis]);
    box.end[axis] = std::max(first[axis], second[axis]) + 1;
  }
  return box;
}

}  // namespace isofront::cli
