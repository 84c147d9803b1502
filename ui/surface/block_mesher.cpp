#include "ui/surface/block_mesher.h"

#include <vtkCellArray.h>
#include <vtkFloatArray.h>
#include <vtkFlyingEdges3D.h>
#include <vtkImageData.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkTypeInt32Array.h>

#include <algorithm>
#include <cmath>

namespace isofront::ui {
namespace {

/// Block b spans the voxels from kMeshEdge·(b − ½) to kMeshEdge·(b + ½). Being offset by half against the
/// blocks of fronts and labels, only 8 rather than 27 touch one of those.
constexpr std::int64_t kMeshEdge = 32;

/// A cube of samples, with a border of one for the gradient.
struct Samples {
  int edge = 0;
  std::vector<std::int8_t> values;

  [[nodiscard]] std::array<float, 3> gradient(const float* position) const {
    const std::array<int, 3> steps{1, edge, edge * edge};
    int below = 0;
    int above = 0;
    float weight = 0;  // A vertex lies on an edge, so at most one coordinate has a fraction.
    for (int axis = 0; axis < 3; ++axis) {
      const int whole = static_cast<int>(position[axis]);
      const float fraction = position[axis] - static_cast<float>(whole);
      below += steps[axis] * (whole + 1);
      above += steps[axis] * (whole + (fraction > 0 ? 2 : 1));
      weight += fraction;
    }
    std::array<float, 3> slope{};
    for (int axis = 0; axis < 3; ++axis) {
      const auto at = [&](int place) {
        return static_cast<float>(values[place + steps[axis]] - values[place - steps[axis]]);
      };
      slope[axis] = at(below) + weight * (at(above) - at(below));
    }
    return slope;
  }
};

Samples sampleBlock(const Index& first, std::int64_t stride, const BlockMesher::Field& field) {
  const std::int64_t span = kMeshEdge + 2 * stride + 1;
  Region region;
  for (int axis = 0; axis < 3; ++axis) {
    region.begin[axis] = first[axis] - stride;
    region.end[axis] = region.begin[axis] + span;
  }
  Samples samples{static_cast<int>(kMeshEdge / stride + 3), std::vector<std::int8_t>(region.voxelCount())};
  field(region, samples.values);
  if (stride == 1) return samples;
  std::int8_t* kept = samples.values.data();
  forEachVoxel({{}, {samples.edge, samples.edge, samples.edge}}, [&](const Index& at) {
    *kept++ = samples.values[stride * (at[0] + span * (at[1] + span * at[2]))];
  });
  samples.values.resize(kept - samples.values.data());
  return samples;
}

vtkSmartPointer<vtkImageData> withoutBorder(const Samples& samples) {
  const int inner = samples.edge - 2;
  auto image = vtkSmartPointer<vtkImageData>::New();
  image->SetDimensions(inner, inner, inner);
  image->AllocateScalars(VTK_FLOAT, 1);
  auto* target = static_cast<float*>(image->GetScalarPointer());
  forEachVoxel({{1, 1, 1}, {2, inner + 1, inner + 1}}, [&](const Index& row) {
    target = std::copy_n(&samples.values[1 + samples.edge * (row[1] + samples.edge * row[2])], inner, target);
  });
  return image;
}

vtkSmartPointer<vtkFloatArray> vectorArray(vtkIdType count) {
  auto array = vtkSmartPointer<vtkFloatArray>::New();
  array->SetNumberOfComponents(3);
  array->SetNumberOfTuples(count);
  return array;
}

}  // namespace

BlockMesher::BlockMesher(const Geometry& geometry, std::int64_t stride)
    : geometry_(geometry), stride_(stride) {}

void BlockMesher::invalidate(const Region& changed) {
  Region blocks;
  for (int axis = 0; axis < 3; ++axis) {
    const std::int64_t reach = stride_ + 2;
    blocks.begin[axis] = (changed.begin[axis] - reach + kMeshEdge / 2) / kMeshEdge;
    blocks.end[axis] = (changed.end[axis] + reach + kMeshEdge / 2) / kMeshEdge + 1;
  }
  forEachVoxel(blocks, [&](const Index& block) { stale_.insert(block.values); });
}

vtkSmartPointer<vtkPolyData> BlockMesher::surface(const Field& field) {
  if (joined_ && stale_.empty()) return joined_;
  vtkNew<vtkFlyingEdges3D> contour;
  contour->SetValue(0, -0.5);
  contour->ComputeNormalsOff();  // They would be one-sided at the block's faces, which shows as seams.
  contour->ComputeScalarsOff();
  for (const Block& block : stale_) {
    pieces_[block] = mesh(block, field, *contour);
    if (pieces_[block].corners.empty()) pieces_.erase(block);
  }
  stale_.clear();
  join();
  return joined_;
}

BlockMesher::Piece BlockMesher::mesh(const Block& block, const Field& field,
                                     vtkFlyingEdges3D& contour) const {
  Index first;
  for (int axis = 0; axis < 3; ++axis) first[axis] = block[axis] * kMeshEdge - kMeshEdge / 2;
  const Samples samples = sampleBlock(first, stride_, field);
  std::int32_t inside = 0;
  for (const std::int8_t value : samples.values) inside += value < 0;
  if (inside == 0 || inside == std::ssize(samples.values)) return {};
  contour.SetInputData(withoutBorder(samples));
  contour.Update();
  vtkPolyData& found = *contour.GetOutput();
  if (found.GetNumberOfPolys() == 0) return {};

  Piece piece;
  const float* position = vtkFloatArray::SafeDownCast(found.GetPoints()->GetData())->GetPointer(0);
  piece.points.resize(3 * found.GetNumberOfPoints());
  piece.normals.resize(piece.points.size());
  for (std::size_t at = 0; at < piece.points.size(); at += 3) {
    const std::array<float, 3> slope = samples.gradient(position + at);
    for (int axis = 0; axis < 3; ++axis) {
      const double spacing = geometry_.spacing[axis];
      const double along =
          (static_cast<double>(first[axis]) + static_cast<double>(stride_) * position[at + axis]) * spacing;
      const double rise = slope[axis] / spacing;
      for (int row = 0; row < 3; ++row) {
        piece.points[at + row] += static_cast<float>(geometry_.direction[3 * row + axis] * along);
        piece.normals[at + row] += static_cast<float>(geometry_.direction[3 * row + axis] * rise);
      }
    }
    float* normal = &piece.normals[at];
    const float length = std::sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    for (int row = 0; row < 3; ++row) normal[row] = length > 0 ? normal[row] / length : 1;
  }
  found.GetPolys()->ConvertTo32BitStorage();
  vtkTypeInt32Array& corners = *found.GetPolys()->GetConnectivityArray32();
  piece.corners.assign(corners.GetPointer(0), corners.GetPointer(0) + corners.GetNumberOfValues());
  // VTK's triangles face the lower values, which is inwards unless the axes mirror them.
  if (!geometry_.mirrored()) std::ranges::reverse(piece.corners);
  return piece;
}

void BlockMesher::join() {
  vtkIdType pointCount = 0;
  vtkIdType cornerCount = 0;
  for (const auto& entry : pieces_) {
    pointCount += std::ssize(entry.second.points) / 3;
    cornerCount += std::ssize(entry.second.corners);
  }
  const auto positions = vectorArray(pointCount);
  const auto normals = vectorArray(pointCount);
  vtkNew<vtkTypeInt32Array> corners;
  std::int32_t* corner = corners->WritePointer(0, cornerCount);
  std::int32_t base = 0;
  for (const auto& entry : pieces_) {
    const Piece& piece = entry.second;
    std::ranges::copy(piece.points, positions->GetPointer(vtkIdType{3} * base));
    std::ranges::copy(piece.normals, normals->GetPointer(vtkIdType{3} * base));
    for (const std::int32_t point : piece.corners) *corner++ = base + point;
    base += static_cast<std::int32_t>(piece.points.size() / 3);
  }
  vtkNew<vtkPoints> points;
  points->SetData(positions);
  vtkNew<vtkCellArray> triangles;
  triangles->SetData(3, corners);
  joined_ = vtkSmartPointer<vtkPolyData>::New();
  joined_->SetPoints(points);
  joined_->SetPolys(triangles);
  joined_->GetPointData()->SetNormals(normals);
  joined_->ComputeBounds();  // Here, rather than on the thread that draws.
}

}  // namespace isofront::ui
