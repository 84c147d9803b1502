#pragma once

#include <filesystem>

#include "core/image/polyline.h"

namespace isofront {

/// Writes VTK PolyData (.vtp) safely (see safe_write.h), with a Radius for each point and a Branch number,
/// from 1, for each line. Like a mesh, the file states the space and unit of `grid`.
void writeLines(const std::filesystem::path& target, const std::vector<Polyline>& lines,
                const Geometry& grid);

}  // namespace isofront
