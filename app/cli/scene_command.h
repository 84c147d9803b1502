#pragma once

// What the commands that map something in whole radar scenes share.

#include "app/cli/command.h"
#include "core/io/scenes/scene_files.h"
#include "core/scene/class_map.h"

namespace isofront::cli {

/// The command, with -o, --band, --units, --area, --exclude, --min-area and --tile added.
Command withSceneOptions(Command command);

/// What --band and --units ask for.
BandChoice bandChoice(const Invocation& invocation);

/// Opens a scene as --band and --units ask, and checks that the output can be written and is none of its
/// files.
ScenePointer openSceneInput(Invocation& invocation, const std::string& path,
                            bool preferCrossPolarised = false);

ResultLimits readResultLimits(Invocation& invocation, const Scene& scene);

/// Finishes the map and writes it. The report has the output, the band and units, and the size of each class.
Report saveResult(Invocation& invocation, ClassMap& map, const Scene& scene, const ResultLimits& limits,
                  const Progress& progress);

}  // namespace isofront::cli
