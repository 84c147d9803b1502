#pragma once

#include <optional>

#include "core/image/front_snapshot.h"
#include "core/image/label_set.h"
#include "ui/surface/block_mesher.h"

namespace isofront::ui {

/// Surfaces by the value of their label.
using Surfaces = std::map<std::int32_t, vtkSmartPointer<vtkPolyData>>;
inline constexpr std::int32_t kFrontSurface = 0;

/// Follows the front and the visible labels of one grid with surfaces at one level of detail.
class SurfaceBuilder {
 public:
  SurfaceBuilder(const Geometry& geometry, std::int64_t stride);

  /// `front` may be null.
  Surfaces build(const FrontSnapshot* front, const LabelSet& labels);

 private:
  struct LabelSurface {
    SparseMask voxels;
    BlockMesher mesher;
  };
  vtkSmartPointer<vtkPolyData> frontSurface(const FrontSnapshot& front);
  vtkSmartPointer<vtkPolyData> labelSurface(const Label& label);

  Geometry geometry_;
  std::int64_t stride_;
  FrontSnapshot front_;
  BlockMesher frontMesher_;
  std::map<std::int32_t, LabelSurface> labels_;
};

}  // namespace isofront::ui
