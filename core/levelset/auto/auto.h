#pragma once

#include "core/levelset/models/models.h"

namespace isofront::levelset {

/// The model that learns from the seeds. It settles denoise, lower, upper and neck, and its guide
/// is the speed itself, on a crop that holds the structure. docs/auto.md describes the method.
Drive autoDrive(const Problem& problem);

}  // namespace isofront::levelset
