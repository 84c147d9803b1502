#pragma once

#include <optional>

#include "core/compute/scan.h"
#include "core/shapes/launch.h"

namespace isofront::shapes {

/// See kernels/shapes/edge_field.cl.
struct EdgeGrid {
  Int4 size;
  Float4 spacing;
};

/// An image's Canny edges, with their normals and their positions between voxels.
struct Edges {
  EdgeGrid grid;
  DeviceImage mask;
  Compacted voxels;
  Buffer field;
};

struct EdgeOptions {
  std::optional<double> sigma;
  std::optional<double> level;  ///< Canny's high threshold. By default just above the noise.
  bool isTemplate = false;      ///< Then only the clear edges count.
};

Edges findEdges(Device& device, const Image& image, const EdgeOptions& options);

/// A kernel of the detectors' one program.
Kernel detectKernel(Device& device, const std::string& name);

}  // namespace isofront::shapes
