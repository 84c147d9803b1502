#pragma once

#include "core/document/session.h"

namespace isofront {

/// Once the front is at rest, adds it to the current label and clears the seeds for the next structure.
void acceptFront(Session& session);

/// The voxels inside a front.
SparseMask voxelsOf(const FrontSnapshot& front);

}  // namespace isofront
