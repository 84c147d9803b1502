#pragma once

#include "core/io/geo/ground.h"
#include "core/io/medical/scenes/scene_source.h"

namespace isofront {

/// Null unless the areas of the image's pixels are known in km².
inline std::shared_ptr<const Ground> groundWithAreas(const ImageSource& source) {
  const auto ground = source.scene ? Ground::of(source.scene->info) : nullptr;
  return ground && ground->hasAreas() ? ground : nullptr;
}

}  // namespace isofront
