#pragma once

#include "core/base/error.h"
#include "core/levelset/models/guides.h"

namespace isofront::levelset {

/// Says why a front has vanished or has not left its seeds, and what to do about it.
Warnings explain(const Guide& guide, const Setup& setup, const Geometry& geometry,
                 const Parameters& parameters, std::int64_t startVoxels, std::int64_t voxels);

}  // namespace isofront::levelset
