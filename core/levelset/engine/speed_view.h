#pragma once

#include "core/levelset/engine/field.h"

namespace isofront::levelset {

/// The model's speed within a region of the grid, as float32 from −1 to 1.
Image readSpeed(const Field& field, const Geometry& geometry, const Region& region);

}  // namespace isofront::levelset
