#pragma once

#include "core/scene/scene.h"

namespace isofront {

/// The equivalent number of looks, mean² / variance of power on even ground, from the small blocks of a
/// sample of the scene. Between 0.5 and 1000; 1 where the scene has too few pixels with data.
double estimateLooks(const Scene& scene);

}  // namespace isofront
