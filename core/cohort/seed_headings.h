#pragma once

#include <string>

namespace isofront {

/// What a heading in a table of seeds says.
struct SeedHeading {
  /// "Seed I", "Radius (mm)" and "File name" become "i", "radius" and "image".
  std::string name;
  std::string unit;  ///< "mm", "px" for voxels too, any other unit as it is written, or empty.

  explicit SeedHeading(const std::string& text);
};

}  // namespace isofront
