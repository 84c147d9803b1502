#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/image/geometry.h"

namespace isofront {

/// How one family of an image's slices lies on the screen. Slices follow the grid, so that no voxel is
/// resampled; they are turned and mirrored to come as near as they can to the radiological convention.
struct SlicePlane {
  std::string name;                ///< "Axial", or "I–J" where the orientation is unknown.
  std::array<int, 2> axes{0, 1};   ///< The image's axes that run across and down the screen.
  std::array<bool, 2> reversed{};  ///< Whether the index falls along them.
  int normal = 2;                  ///< The axis that counts the slices.
  /// The anatomy beyond the left, right, top and bottom edge, such as "R" or, if oblique, "RA". Empty where
  /// the orientation is unknown.
  std::array<std::string, 4> letters;
};

/// Axial, sagittal and coronal; one plane for a 2D image.
std::vector<SlicePlane> slicePlanes(const Geometry& geometry);

}  // namespace isofront
