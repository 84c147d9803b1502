#pragma once

#include "core/document/session.h"

// Each export waits until the front is at rest, and then starts a job that writes safely in the format that
// the suffix names. Success and failure become notices. The image's own files are never replaced.

namespace isofront {

/// Whether there is a front, or else voxels in the current label. That is the subject of saveMask() and
/// exportSurface().
bool hasSubject(const Session& session);

void saveMask(Session& session, const std::filesystem::path& target);
/// The front's φ, as float32.
void exportPhi(Session& session, const std::filesystem::path& target);

}  // namespace isofront
