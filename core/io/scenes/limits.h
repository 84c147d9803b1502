#pragma once

#include "core/io/files/safe_write.h"
#include "core/scene/class_map.h"

namespace isofront {

/// What bounds a result, as users give it. Each part may be empty.
struct LimitsRequest {
  /// A file of polygons, a mask, or "WEST,SOUTH,EAST,NORTH" in the scene's coordinates or in degrees.
  std::string area;
  std::string exclude;   ///< Likewise.
  std::string smallest;  ///< A number of pixels, or one followed by m2, ha or km2.

  bool operator==(const LimitsRequest&) const = default;
};

/// Places them on the scene's grid, and appends the files that it reads. Throws Error if nothing of the scene
/// is left.
ResultLimits readLimits(const LimitsRequest& request, const SceneInfo& scene, Paths& files);

}  // namespace isofront
