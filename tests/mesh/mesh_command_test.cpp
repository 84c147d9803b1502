// Runs isofront-cli mesh, and reads its files with VTK, which had no part in writing them.

#include <vtkCellArray.h>
#include <vtkFieldData.h>
#include <vtkOBJReader.h>
#include <vtkPLYReader.h>
#include <vtkPolyData.h>
#include <vtkSTLReader.h>
#include <vtkStringArray.h>
#include <vtkXMLPolyDataReader.h>

#include <fstream>

#include "core/io/medical/write.h"
#include "tests/mesh/checks.h"
#include "tests/support/data.h"
#include "tests/support/program.h"

namespace isofront::test {
namespace {

std::string bytesOf(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

template <class Reader>
vtkSmartPointer<vtkPolyData> readWith(const std::filesystem::path& path) {
  vtkNew<Reader> reader;
  reader->SetFileName(path.c_str());
  reader->Update();
  return reader->GetOutput();
}

Mesh readMesh(const std::filesystem::path& path) {
  const auto suffix = path.extension();
  const auto surface = suffix == ".stl"   ? readWith<vtkSTLReader>(path)
                       : suffix == ".ply" ? readWith<vtkPLYReader>(path)
                       : suffix == ".obj" ? readWith<vtkOBJReader>(path)
                                          : readWith<vtkXMLPolyDataReader>(path);
  Mesh mesh;
  for (vtkIdType point = 0; point < surface->GetNumberOfPoints(); ++point) {
    const double* p = surface->GetPoint(point);
    mesh.points.push_back({float(p[0]), float(p[1]), float(p[2])});
  }
  vtkIdType count = 0;
  const vtkIdType* corners = nullptr;
  for (surface->GetPolys()->InitTraversal(); surface->GetPolys()->GetNextCell(count, corners) != 0;) {
    mesh.triangles.push_back({int(corners[0]), int(corners[1]), int(corners[2])});
  }
  return mesh;
}

TEST_CASE("mesh writes a sphere in each format, where it lies, and states the space") {
  const ScratchFolder folder;
  const Sphere sphere(12, {0.8, 1, 1.5}, true);
  writeMask(folder / "mask é.nii.gz", sphere.mask());
  for (const std::string suffix : {".stl", ".ply", ".obj", ".vtp"}) {
    CAPTURE(suffix);
    const auto target = folder / ("sphere é" + suffix);
    REQUIRE(runCli({"mesh", folder / "mask é.nii.gz", "-o", target}).status == 0);
    sphere.check(readMesh(target), 0.6);
    CHECK_THAT(bytesOf(target).substr(0, 120), mentions("SPACE=LPS"));
  }
  const auto surface = readWith<vtkXMLPolyDataReader>(folder / "sphere é.vtp");
  auto* space = vtkStringArray::SafeDownCast(surface->GetFieldData()->GetAbstractArray("SPACE"));
  REQUIRE(space != nullptr);
  CHECK(std::string(space->GetValue(0)) == "LPS");
}

TEST_CASE("mesh takes φ for a sub-voxel surface, and turns it to RAS on request") {
  const ScratchFolder folder;
  const Sphere sphere(12, {0.8, 1, 1.5}, true);
  writeImage(folder / "phi.nrrd", sphere.levelSet());
  REQUIRE(runCli({"mesh", folder / "phi.nrrd", "-o", folder / "a.stl", "--space", "ras"}).status == 0);
  Mesh mesh = readMesh(folder / "a.stl");
  for (Mesh::Vertex& point : mesh.points) point = {-point[0], -point[1], point[2]};
  sphere.check(mesh, 0.05);
  CHECK_THAT(bytesOf(folder / "a.stl").substr(0, 80), mentions("SPACE=RAS"));
}

TEST_CASE("mesh parts labels on request") {
  const ScratchFolder folder;
  const Geometry grid = awkwardGeometry({12, 9, 8});
  writeImage(folder / "map.nrrd",
             makeImage(grid, PixelType::UInt8, [](const Index& at) { return at[0] < 4 ? 3 : 7; }));
  const double slab = 9 * 8 * grid.voxelVolume();
  CHECK_THAT(runCli({"mesh", folder / "map.nrrd", "-o", folder / "a.ply"}).err, mentions("all 2 labels"));
  CHECK(readMesh(folder / "a.ply").volume() == Approx(12 * slab).epsilon(0.002));
  CHECK(runCli({"mesh", folder / "map.nrrd", "-o", folder / "a.ply", "--label", "7"}).status == 0);
  CHECK(readMesh(folder / "a.ply").volume() == Approx(8 * slab).epsilon(0.002));
  CHECK(runCli({"mesh", folder / "map.nrrd", "-o", folder / "a.ply", "--each"}).status == 0);
  CHECK(readMesh(folder / "a_3.ply").volume() == Approx(4 * slab).epsilon(0.002));
  CHECK(runCli({"mesh", folder / "map.nrrd", "-o", folder / "a.ply", "--label", "5"}).status == 2);
}

TEST_CASE("A mesh that cannot be made or written leaves the previous file whole") {
  const ScratchFolder folder;
  writeMask(folder / "sphere.nrrd", Sphere(8, {1, 1, 1}, true).mask());
  writeMask(folder / "empty.nrrd", Mask(awkwardGeometry()));
  const auto target = folder / GENERATE("a.stl", "a.ply", "a.obj", "a.vtp");
  writeSafely(target, "previous");
  CHECK_THAT(runCli({"mesh", folder / "empty.nrrd", "-o", target}).err, mentions("no surface"));
  const Outcome full = runProgram({"prlimit", "--fsize=9000", builtProgram("isofront-cli"), "mesh",
                                   folder / "sphere.nrrd", "-o", target});
  CHECK(full.status == 1);
  CHECK_THAT(full.err, mentions(target));
  CHECK(bytesOf(target) == "previous");
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 3);
}

TEST_CASE("The command line starts without VTK and DCMTK") {
  const Outcome libraries = runProgram({"ldd", builtProgram("isofront-cli")});
  CHECK_THAT(libraries.out, mentions("libc.so") && !mentions("libvtk") && !mentions("libdcm"));
}

}  // namespace
}  // namespace isofront::test
