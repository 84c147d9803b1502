#pragma once

#include "core/base/progress.h"
#include "core/io/mesh/mesh.h"

namespace isofront {

/// Removes up to a fraction of the triangles of a closed surface, which stays closed and keeps its topology.
Mesh decimated(Mesh mesh, double fraction, const Progress& progress);

}  // namespace isofront
