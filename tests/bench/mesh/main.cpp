// From a mask in memory to a smooth surface, and on to an STL file, beside VTK's usual pipeline: flying edges
// on the whole image, 20 windowed-sinc iterations at pass band 0.1, and vtkSTLWriter.

#include <fmt/format.h>
#include <vtkFlyingEdges3D.h>
#include <vtkImageData.h>
#include <vtkMassProperties.h>
#include <vtkSTLWriter.h>
#include <vtkWindowedSincPolyDataFilter.h>

#include <cstring>
#include <numbers>

#include "core/base/stopwatch.h"
#include "core/io/medical/read.h"
#include "core/io/mesh/mesh_file.h"
#include "core/io/mesh/surface.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"

namespace isofront::test {
namespace {

double bestMilliseconds(const std::function<void()>& work) {
  double best = 1e9;
  for (int run = 0; run < 3; ++run) {
    const Stopwatch clock;
    work();
    best = std::min(best, 1e3 * clock.seconds());
  }
  return best;
}

vtkSmartPointer<vtkPolyData> plainSurface(vtkImageData* image) {
  vtkNew<vtkFlyingEdges3D> contour;
  contour->SetInputData(image);
  contour->SetValue(0, 0.5);
  contour->ComputeNormalsOff();
  contour->ComputeScalarsOff();
  vtkNew<vtkWindowedSincPolyDataFilter> smoother;
  smoother->SetInputConnection(contour->GetOutputPort());
  smoother->SetNumberOfIterations(20);
  smoother->SetPassBand(0.1);
  smoother->NormalizeCoordinatesOn();
  smoother->Update();
  return smoother->GetOutput();
}

/// `radius` is that of a sphere, or 0 where the true area is unknown.
void compare(const std::string& name, const Mask& mask, double radius) {
  const Geometry& grid = mask.geometry();
  vtkNew<vtkImageData> image;
  image->SetDimensions(int(grid.size[0]), int(grid.size[1]), int(grid.size[2]));
  image->SetSpacing(grid.spacing.data());
  image->AllocateScalars(VTK_UNSIGNED_CHAR, 1);
  std::memcpy(image->GetScalarPointer(), mask.voxels().data(), mask.voxels().size());
  const ScratchFolder folder;
  Mesh mesh;
  vtkSmartPointer<vtkPolyData> plain;
  const double meshing = bestMilliseconds([&] { mesh = surfaceOf(SparseMask(mask)); });
  const double plainMeshing = bestMilliseconds([&] { plain = plainSurface(image); });
  const double saving = bestMilliseconds([&] { writeMesh(folder / "a.stl", mesh, grid); });
  const double plainSaving = bestMilliseconds([&] {
    vtkNew<vtkSTLWriter> writer;
    writer->SetFileName((folder / "b.stl").c_str());
    writer->SetFileTypeToBinary();
    writer->SetInputData(plain);
    writer->Write();
  });
  fmt::print(
      "{}: {} triangles\n  surface {:.1f} ms (VTK {:.1f}, {:.1f}×), STL {:.1f} ms (VTK, without a sync, "
      "{:.1f})\n",
      name, mesh.triangles.size(), meshing, plainMeshing, plainMeshing / meshing, saving, plainSaving);
  vtkNew<vtkMassProperties> mass;
  mass->SetInputData(plain);
  const double area = 4 * std::numbers::pi * radius * radius;
  const double volume =
      radius > 0 ? area * radius / 3 : static_cast<double>(mask.insideCount()) * grid.voxelVolume();
  fmt::print("  volume {:+.2f}% (VTK {:+.2f}%)", 100 * (mesh.volume() / volume - 1),
             100 * (mass->GetVolume() / volume - 1));
  if (radius > 0)
    fmt::print(", area {:+.2f}% (VTK {:+.2f}%)", 100 * (mesh.area() / area - 1),
               100 * (mass->GetSurfaceArea() / area - 1));
  fmt::print("\n");
}

void compareSphere(double radius, const Geometry& grid) {
  const Point middle = grid.toPoint(toContinuous({grid.size[0] / 2, grid.size[1] / 2, grid.size[2] / 2}));
  const Mask mask = makeMask(grid, [&](const Index& at) {
    const auto square = [&](int axis) {
      const double offset =
          static_cast<double>(at[axis]) * grid.spacing[axis] - middle[axis] - 0.13 * (axis + 1);
      return offset * offset;
    };
    return square(0) + square(1) + square(2) < radius * radius;
  });
  compare(fmt::format("Sphere of {} mm in {} voxels of {} mm", radius, fmt::join(grid.size, "×"),
                      fmt::join(grid.spacing, "×")),
          mask, radius);
}

}  // namespace
}  // namespace isofront::test

int main() try {
  using namespace isofront;
  test::compareSphere(5, {.size = {64, 64, 64}});
  test::compareSphere(10, {.size = {64, 64, 64}});
  test::compareSphere(20, {.size = {128, 128, 40}, .spacing = {0.7, 0.7, 2.5}});
  test::compareSphere(30, {.size = {256, 256, 24}, .spacing = {0.8, 0.8, 5}});
  test::compareSphere(60, {.size = {512, 512, 400}, .spacing = {0.7, 0.7, 1}});
  const Image brain = readImage(test::demoFile("ch2bet.nii.gz")).image;
  test::compare("The demo's brain above 100",
                test::makeMask(brain.geometry(), [&](const Index& at) { return brain.at(at) > 100; }), 0);
  return 0;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
