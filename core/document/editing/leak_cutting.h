#pragma once

#include "core/document/session.h"

namespace isofront {

/// Whether the voxel is in what cutLeak() would cut: the front or, without seeds, the current label.
bool inLeakSubject(const Session& session, const Index& voxel);

/// Starts a job that cuts at the narrowest neck between two voxels. A front gets a barrier there, so the cut
/// holds while it is tuned, and loses the seeds beyond. A label loses the voxels beyond.
void cutLeak(Session& session, const Index& keep, const Index& discard);

}  // namespace isofront
