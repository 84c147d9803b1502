#pragma once

#include <optional>

#include "core/levelset/models/models.h"

namespace isofront::levelset {

/// The largest ball in the start mask within the working box, if any.
std::optional<Seed> ballOfStart(const Problem& problem);

/// An edge of the image along the start mask's surface.
struct StartEdge {
  double level = 0;  ///< The mean intensity on that surface.
  bool brightInside = false;
};

/// Nothing for a scribble, across whose surface the intensity rises as often as it falls.
std::optional<StartEdge> edgeOfStart(const Problem& problem);

}  // namespace isofront::levelset
