#pragma once

#include "core/io/geo/band_scene.h"
#include "core/io/medical/source.h"

namespace isofront {

/// What is known of an image that is a radar scene or is georeferenced.
struct SceneSource {
  SceneInfo info;     ///< The grid, georeference and units are those of the image as returned.
  bool radar = true;  ///< False for a colour picture.
  Image values;       ///< The image as returned, which is NaN where a mask gets no data.

  /// The file's band at full size and in its own units, of which the image is `window` with a pixel for each
  /// `step` × `step`. Null unless GDAL read it and it was not warped.
  std::shared_ptr<const geo::BandScene> whole;
  Region window;
  std::int64_t step = 1;
};

/// The units of a radar image as it was returned; nothing for any other image.
inline std::optional<SarUnits> radarUnits(const ImageSource& source) {
  return source.scene && source.scene->radar ? std::optional(source.scene->info.units) : std::nullopt;
}

}  // namespace isofront
