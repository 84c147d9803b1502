#pragma once

#include "core/io/scenes/scene_files.h"

namespace isofront {

/// Opens a scene on the grid of an earlier one. Unless `options` say otherwise it takes the earlier's
/// polarisation, and one guess of the units serves two files of one kind. Throws as openScene() and
/// warpedOnto() do.
ScenePointer openLaterDate(const std::filesystem::path& path, const SceneInfo& earlier, BandChoice options,
                           Warnings& warnings);

struct DatePair {
  ScenePointer earlier;
  ScenePointer later;
};

/// Likewise, to be compared. If both are georeferenced, both get the earlier's grid and the coarser
/// resolution. Otherwise they stay as they are.
DatePair openDatePair(const ScenePointer& earlier, const std::filesystem::path& path, BandChoice options,
                      Warnings& warnings);

/// Adds a warning if both polarisations are known, and differ.
void warnOfPolarisations(const SceneInfo& first, const SceneInfo& second, Warnings& warnings);

}  // namespace isofront
