#pragma once

#include "app/cli/command.h"
#include "core/io/medical/scenes/scene_source.h"

namespace isofront::cli {

/// What `info` says of a radar or georeferenced image: bands, units, looks and where it lies.
Report describeScene(const SceneSource& scene);

}  // namespace isofront::cli
