#include "core/document/slice_plane.h"

#include <algorithm>
#include <cmath>

namespace isofront {
namespace {

using Directions = std::array<double, 9>;

/// For L, P and S, the image's axis that runs most nearly along it.
std::array<int, 3> nearestAxes(const Directions& direction) {
  std::array<int, 3> axes{0, 1, 2};
  std::array<int, 3> best = axes;
  double bestFit = 0;
  do {
    const double fit =
        std::abs(direction[axes[0]]) + std::abs(direction[3 + axes[1]]) + std::abs(direction[6 + axes[2]]);
    if (fit > bestFit) {
      best = axes;
      bestFit = fit;
    }
  } while (std::next_permutation(axes.begin(), axes.end()));
  return best;
}

/// The letter of the main anatomical axis, then those of the others that the direction leans towards.
std::string lettersAlong(const Directions& direction, int axis, double sign, int mainAnatomy) {
  constexpr double kNoticeable = 0.34;  // The sine of 20°.
  std::string letters;
  for (int turn = 0; turn < 3; ++turn) {
    const int anatomy = (mainAnatomy + turn) % 3;
    const double part = sign * direction[3 * anatomy + axis];
    if (turn == 0 || std::abs(part) > kNoticeable) letters += (part > 0 ? "LPS" : "RAI")[anatomy];
  }
  return letters;
}

}  // namespace

std::vector<SlicePlane> slicePlanes(const Geometry& geometry) {
  struct Convention {
    const char* name;
    const char* gridName;
    std::array<int, 2> anatomy;  ///< Across and down. Only the superior axis runs up the screen.
  };
  constexpr std::array<Convention, 3> kConventions{
      {{"Axial", "I–J", {0, 1}}, {"Sagittal", "J–K", {1, 2}}, {"Coronal", "I–K", {0, 2}}}};
  const bool known = geometry.orientationKnown;
  const Directions direction = known ? geometry.direction : Geometry().direction;
  const std::array<int, 3> nearest = nearestAxes(direction);

  std::vector<SlicePlane> planes;
  for (const Convention& convention : kConventions) {
    SlicePlane plane{known ? convention.name : geometry.is2d() ? "Image" : convention.gridName};
    for (int side = 0; side < 2; ++side) {
      const int anatomy = convention.anatomy[side];
      const int axis = plane.axes[side] = nearest[anatomy];
      plane.reversed[side] = (direction[3 * anatomy + axis] < 0) != (anatomy == 2);
      if (!known) continue;
      const double onwards = plane.reversed[side] ? -1 : 1;
      plane.letters[2 * side] = lettersAlong(direction, axis, -onwards, anatomy);
      plane.letters[2 * side + 1] = lettersAlong(direction, axis, onwards, anatomy);
    }
    plane.normal = 3 - plane.axes[0] - plane.axes[1];
    if (!geometry.is2d() || plane.normal == 2) planes.push_back(plane);
  }
  return planes;
}

}  // namespace isofront
