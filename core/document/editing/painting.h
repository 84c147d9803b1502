#pragma once

#include "core/document/session.h"

// What every change of the current label's voxels goes through.

namespace isofront {

/// Throws UsageError if it is locked.
const Label& changeableLabel(const Document& document);

/// Takes voxels from a label and adds others by the document's rule, as one step. The label is shown, so that
/// the change is seen. Returns whether a voxel of it changed. Throws UsageError if it is locked or gone.
bool changeLabel(Session& session, const std::string& step, std::int32_t value, const SparseMask& added,
                 const SparseMask& removed);

/// Gives the new voxels of a label. It runs on the jobs' thread.
using Reshape = std::function<SparseMask(const SparseMask& voxels, const Progress&)>;

/// Starts a job that reshapes the current label. Only the difference is applied, so what is painted meanwhile
/// stays. Throws UsageError if the label is locked or empty.
void reshapeLabel(Session& session, const std::string& step, Reshape reshape);

/// Starts a job that removes from the current label what the scissors cover, or with that option all else.
void cutLabel(Session& session, std::function<bool(const Index&)> covers);

}  // namespace isofront
