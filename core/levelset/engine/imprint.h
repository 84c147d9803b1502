#pragma once

#include "core/levelset/engine/stepper.h"

namespace isofront::levelset {

/// Signed distances from a mask's surface in the kernels' unit, over a box beyond which all is far outside.
struct StartShape {
  Region box;
  Buffer distances;
};

/// Adds balls and a shape to what is inside the front, and wakes it.
void imprint(Field& field, Stepper& stepper, const std::vector<Ball>& balls, const StartShape& shape = {});

}  // namespace isofront::levelset
