#pragma once

#include <filesystem>

#include "core/image/geometry.h"

namespace isofront::bench {

/// One size of the sweep's inputs.
struct Scale {
  const char* name;
  Size head;
  std::int64_t scene;    ///< The edge of a radar scene.
  std::int64_t picture;  ///< The edge of the picture of cells.
};

/// Each has ten times the voxels of the one before.
constexpr std::array<Scale, 3> kScales{{{"small", {84, 101, 84}, 512, 324},
                                        {"usual", {181, 217, 181}, 1620, 1024},
                                        {"large", {397, 461, 389}, 5123, 3239}}};

/// Writes into the current folder:
///   head.nii, head.nii.gz, dicom/  the demo MRI, resampled, with noise, in 16 bits
///   atlas.nii.gz, others.nii.gz    116 labels on that grid, and those of another atlas
///   recipe.json, white.nii.gz      its white matter, with phi.nii
///   before.tif, after.tif          radar scenes of fields and lakes; in the second, some fields are flooded
///   cells.tif, cell.tif            bright ellipses, and one of them
void writeInputs(const Scale& scale);

}  // namespace isofront::bench
