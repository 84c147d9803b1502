#pragma once

#include "core/document/session.h"

// Each export starts a job that writes safely in the format that the suffix names; those of the front first
// wait until it is at rest. Success and failure become notices. The image's own files are never replaced.

namespace isofront {

/// Whether there is a front, or else voxels in the current label. That is the subject of saveMask() and
/// exportSurface().
bool hasSubject(const Session& session);

void saveMask(Session& session, const std::filesystem::path& target);
/// Reads the parameters of mesh_setting.
void exportSurface(Session& session, const std::filesystem::path& target, const Parameters& settings);
/// All labels, hidden ones too: a label map, .seg.nrrd or DICOM SEG.
void exportLabels(Session& session, const std::filesystem::path& target);
void exportLabelTable(Session& session, const std::filesystem::path& target);
/// The result of the chain of filters.
void exportFiltered(Session& session, const std::filesystem::path& target);
/// The front's φ, as float32.
void exportPhi(Session& session, const std::filesystem::path& target);

}  // namespace isofront
