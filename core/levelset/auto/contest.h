#pragma once

#include "core/levelset/auto/relief.h"

namespace isofront::levelset {

/// Clears the kept cells that an outside seed reaches sooner than an inside seed does. Travel is slow where
/// the relief is low, so the two meet in the narrowest place between them, or part of the way along an even
/// tube.
void yieldToOutside(const Relief& relief, const std::vector<Seed>& inside, const std::vector<Seed>& outside,
                    std::vector<std::uint8_t>& kept);

}  // namespace isofront::levelset
