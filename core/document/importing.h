#pragma once

#include "core/document/session.h"

namespace isofront {

/// Starts a job that adds a file's labels to the open image, by physical position, as one step of the
/// history. No voxel of an existing label changes: a label whose value is taken gets a free one.
///
/// A label table, known by its suffix, names and colours the labels instead. Where nothing is labelled yet,
/// its rows become labels.
///
/// With `ifScan`, a file that holds intensities is not imported, and that is called instead.
void importLabels(Session& session, const std::filesystem::path& path,
                  const std::function<void()>& ifScan = {});

}  // namespace isofront
