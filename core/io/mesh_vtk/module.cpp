#include <vtkCellArray.h>
#include <vtkFloatArray.h>
#include <vtkFlyingEdges3D.h>
#include <vtkImageData.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkUnsignedCharArray.h>

#include "core/io/mesh/vtk_module.h"

namespace isofront {
namespace {

constexpr int kBorrowed = 1;  // VTK does not free the array, and the filter does not write to it.

Mesh toMesh(vtkPolyData& surface) {
  Mesh mesh;
  if (surface.GetNumberOfPolys() == 0) return mesh;
  mesh.points.resize(surface.GetNumberOfPoints());
  mesh.triangles.resize(surface.GetNumberOfPolys());
  const float* points = vtkFloatArray::SafeDownCast(surface.GetPoints()->GetData())->GetPointer(0);
  for (Mesh::Vertex& point : mesh.points) {
    point = {points[0], points[1], points[2]};
    points += 3;
  }
  surface.GetPolys()->Visit([&](auto& cells) {
    const auto* corners = cells.GetConnectivity()->GetPointer(0);
    for (Mesh::Triangle& triangle : mesh.triangles) {
      for (std::int32_t& corner : triangle) corner = static_cast<std::int32_t>(*corners++);
    }
  });
  return mesh;
}

Mesh contour(const std::uint8_t* voxels, const std::array<std::int64_t, 3>& size) {
  vtkNew<vtkUnsignedCharArray> values;
  values->SetArray(const_cast<std::uint8_t*>(voxels), size[0] * size[1] * size[2], kBorrowed);
  vtkNew<vtkImageData> image;
  image->SetDimensions(static_cast<int>(size[0]), static_cast<int>(size[1]), static_cast<int>(size[2]));
  image->GetPointData()->SetScalars(values);
  vtkNew<vtkFlyingEdges3D> filter;
  filter->SetInputData(image);
  filter->SetValue(0, 0.5);
  filter->ComputeNormalsOff();
  filter->ComputeScalarsOff();
  filter->Update();
  return toMesh(*filter->GetOutput());
}

}  // namespace

extern "C" const VtkModule isofrontVtkModule{contour};

}  // namespace isofront
