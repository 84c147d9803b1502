#pragma once

#include <filesystem>

#include "core/base/progress.h"

namespace isofront {

/// Whether a file that could hold either is a scan and not labels: it has many values, and they change from
/// most voxels to the next. Throws as readImage() does.
bool holdsIntensities(const std::filesystem::path& path, const Progress& progress = {});

}  // namespace isofront
