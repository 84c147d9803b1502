#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/base/parameters.h"
#include "core/image/geometry.h"
#include "core/io/mesh/mesh.h"

namespace isofront {

namespace mesh_setting {

inline constexpr Parameter kSpace{.name = "space",
                                  .label = "Coordinates",
                                  .kind = ParameterKind::Choice,
                                  .choices = "lps|ras",
                                  .help = "The anatomical directions of x, y and z in the file."};

}  // namespace mesh_setting

/// ".stl", ".ply", ".obj" and ".vtp".
const std::vector<std::string>& meshSuffixes();

/// Writes safely (see safe_write.h), in the format that the suffix names. The file states its space as Slicer
/// reads it (SPACE=LPS or SPACE=RAS), and the unit of `grid`, from which the mesh was made. Where the grid's
/// orientation is unknown, so is the space. Reads mesh_setting::kSpace. Throws Error for an empty mesh.
void writeMesh(const std::filesystem::path& target, const Mesh& mesh, const Geometry& grid,
               const Parameters& settings = {});

}  // namespace isofront
