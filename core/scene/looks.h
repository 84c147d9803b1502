#pragma once

#include "core/scene/scene.h"

namespace isofront {

/// The equivalent number of looks, mean² / variance of power on even ground, from the small blocks of a
/// sample of the scene. Between 0.5 and 1000; 1 where the scene has too few pixels with data.
double estimateLooks(const Scene& scene);

/// Likewise from the brighter half of the blocks, as the removal of thermal noise makes dark ground scatter
/// more than speckle does. 1000 for a scene that shows no speckle.
double estimateLooksOfLand(const Scene& scene);

}  // namespace isofront
