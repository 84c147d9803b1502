#pragma once

// How commands filter radar scenes.

#include "app/cli/command.h"
#include "core/filters/radar/radar.h"
#include "core/io/medical/scenes/scene_source.h"

namespace isofront::cli {

/// The chain with the units and looks of a radar image filled in.
FilterChain chainForSource(const FilterChain& chain, const ImageSource& source);

/// IMAGE, if it is a scene of more than one strip, the output is a GeoTIFF, and each pixel of the chain's
/// result follows from a window round it. Else null.
ScenePointer sceneToFilterInStrips(Invocation& invocation, const FilterChain& chain);

/// Writes the filtered scene, with the automatic values taken from all of it and filled into `chain`. Returns
/// the seconds on the device.
double filterInStrips(Invocation& invocation, const Scene& scene, FilterChain& chain);

}  // namespace isofront::cli
