#include "core/io/medical/pictures/placement_note.h"

#include <fmt/format.h>

#include <sstream>

namespace isofront::medical {

std::string placementNote(const Geometry& grid) {
  std::string note =
      fmt::format("1 {} {:d} {:d}", fmt::join(grid.size, " "), grid.spacingKnown, grid.orientationKnown);
  for (const Vector& vector : {originOf(grid), stepOf(grid, 0), stepOf(grid, 1), stepOf(grid, 2)}) {
    note += fmt::format(" {} {} {}", vector.x, vector.y, vector.z);
  }
  return note;
}

void applyPlacementNote(std::string_view note, StoredPlacement& placement) {
  std::istringstream words{std::string(note)};
  words.imbue(std::locale::classic());
  StoredPlacement noted;
  int version = 0;
  words >> version >> noted.size[0] >> noted.size[1] >> noted.size[2] >> noted.spacingKnown >>
      noted.orientationKnown;
  for (Vector* vector : {&noted.origin, &noted.steps[0], &noted.steps[1], &noted.steps[2]}) {
    words >> vector->x >> vector->y >> vector->z;
  }
  if (words && version == 1 && noted.size == placement.size && noted.valid()) placement = noted;
}

}  // namespace isofront::medical
