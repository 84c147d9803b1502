#pragma once

// TIFF and PNG have no fields for a position in space. Isofront keeps it in a line of text, which other
// programs pass over.

#include "core/io/medical/placement.h"

namespace isofront::medical {

constexpr std::string_view kPlacementNoteKey = "isofront_grid";

/// The format's version (1), the size, whether spacing and orientation are known, the origin and the three
/// steps.
std::string placementNote(const Geometry& grid);

/// Takes the placement from a note, unless it is malformed or the picture has since been cropped or scaled.
void applyPlacementNote(std::string_view note, StoredPlacement& placement);

}  // namespace isofront::medical
