#pragma once

#include "core/filters/stencil.h"

namespace isofront {

/// Roberts' cross without a blur.
Stencil robertsStencil();

/// Kirsch's operator without a blur, from sums along the ring or, for comparison, from the eight masks.
Stencil kirschStencil(const Geometry& geometry, bool eightMasks = false);

}  // namespace isofront
