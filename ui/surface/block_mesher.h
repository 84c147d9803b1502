#pragma once

#include <vtkSmartPointer.h>

#include <functional>
#include <map>
#include <set>
#include <span>
#include <vector>

#include "core/image/geometry.h"

class vtkFlyingEdges3D;
class vtkPolyData;

namespace isofront::ui {

/// The surface of a field that is negative inside, for display. It keeps the triangles block by block, and
/// meshes only the blocks again that a change can reach.
class BlockMesher {
 public:
  /// Fills in a region, i fastest, that may reach beyond the grid. What is there must be positive. A value
  /// may depend on the voxels up to one away.
  using Field = std::function<void(const Region&, std::span<std::int8_t>)>;

  /// Takes every `stride`-th voxel: 1, 2, 4 or 8.
  BlockMesher(const Geometry& geometry, std::int64_t stride);

  void invalidate(const Region& changed);
  /// In physical coordinates less the grid's origin, with normals, facing outwards. The result is the same
  /// object for as long as nothing changes.
  vtkSmartPointer<vtkPolyData> surface(const Field& field);

 private:
  struct Piece {
    std::vector<float> points;
    std::vector<float> normals;
    std::vector<std::int32_t> corners;
  };
  using Block = std::array<std::int64_t, 3>;
  [[nodiscard]] Piece mesh(const Block& block, const Field& field, vtkFlyingEdges3D& contour) const;
  void join();

  Geometry geometry_;
  std::int64_t stride_;
  std::map<Block, Piece> pieces_;
  std::set<Block> stale_;
  vtkSmartPointer<vtkPolyData> joined_;
};

}  // namespace isofront::ui
