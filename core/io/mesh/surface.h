#pragma once

// Every surface is closed, also where the image ends, and faces outwards, also under mirrored axes. It is
// empty where nothing is inside. A single slice gives a slab. Several threads may mesh at once.

#include "core/base/parameters.h"
#include "core/base/progress.h"
#include "core/image/front_snapshot.h"
#include "core/image/sparse_mask.h"
#include "core/io/mesh/mesh.h"

namespace isofront {

namespace mesh_setting {

inline constexpr Parameter kDecimate{.name = "decimate",
                                     .label = "Decimation",
                                     .unit = Unit::Percent,
                                     .minimum = 0,
                                     .maximum = 99,
                                     .standard = 0,
                                     .help = "The share of the triangles to remove. The volume is kept."};
inline constexpr Parameter kNoSmoothing{.name = "no-smoothing",
                                        .label = "Keep the voxels' steps",
                                        .kind = ParameterKind::Flag,
                                        .help = "Leave the steps of the voxels in the surface of a mask."};

}  // namespace mesh_setting

/// The smooth surface of a set of voxels. It encloses their centres and no others, and has their volume.
/// Reads mesh_setting::kDecimate and kNoSmoothing.
Mesh surfaceOf(const SparseMask& voxels, const Parameters& settings = {}, const Progress& progress = {});

/// The zero level of φ, which is negative inside, with sub-voxel accuracy. Reads mesh_setting::kDecimate.
Mesh surfaceOf(const FrontSnapshot& front, const Parameters& settings = {}, const Progress& progress = {});
Mesh surfaceOfLevelSet(const Image& phi, const Parameters& settings = {}, const Progress& progress = {});

/// The area of the smooth surface, or the length of the smooth outline in 2D.
double boundarySize(const SparseMask& voxels);

}  // namespace isofront
