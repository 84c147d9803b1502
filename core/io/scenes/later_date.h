#pragma once

#include "core/io/scenes/scene_files.h"

namespace isofront {

/// Opens a scene to be compared with an earlier one. Unless `options` say otherwise it takes the earlier's
/// polarisation, and one guess of the units serves two files of one kind. If both are georeferenced, it is
/// warped onto the earlier's grid. Throws as openScene() and warpedOnto() do.
ScenePointer openLaterDate(const std::filesystem::path& path, const SceneInfo& earlier, BandChoice options,
                           Warnings& warnings);

}  // namespace isofront
