#pragma once

#include "core/image/front_snapshot.h"
#include "core/levelset/engine/field.h"

namespace isofront::levelset {

/// `previous` with the tiles that have been awake since launch `since` brought up to date.
FrontSnapshot readSnapshot(const Field& field, const FrontSnapshot& previous, int since);

/// The labels of the competing fronts where the mask is inside, in the smallest type that holds them.
Image readLabels(const Field& field, const Mask& mask);

/// φ in the image's unit.
Image readPhi(const Field& field, const Geometry& geometry);

}  // namespace isofront::levelset
