#pragma once

#include "core/levelset/engine/imprint.h"
#include "core/levelset/models/models.h"

namespace isofront::levelset {

/// The start mask as distances, out to the band or to the greatest move. Empty without a start mask.
StartShape shapeOfStart(const Problem& problem);

/// What the barrier and the greatest move allow each voxel. Empty if every voxel is free.
Buffer makeConstraints(const Problem& problem, const StartShape& shape);

}  // namespace isofront::levelset
