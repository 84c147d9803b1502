#include <vtkCellArray.h>
#include <vtkIdList.h>
#include <vtkMath.h>
#include <vtkPolyData.h>

#include "tests/support/catch.h"
#include "tests/support/fixtures.h"
#include "ui/surface/surface_builder.h"

namespace isofront::test {
namespace {

/// Positive for a closed surface that faces outwards.
double enclosedVolume(vtkPolyData& surface) {
  double volume = 0;
  vtkNew<vtkIdList> corners;
  for (vtkIdType triangle = 0; triangle < surface.GetNumberOfPolys(); ++triangle) {
    surface.GetPolys()->GetCellAtId(triangle, corners);
    std::array<std::array<double, 3>, 3> points{};
    for (int corner = 0; corner < 3; ++corner)
      surface.GetPoint(corners->GetId(corner), points[corner].data());
    volume += vtkMath::Determinant3x3(points[0].data(), points[1].data(), points[2].data()) / 6;
  }
  return volume;
}

SparseMask boxOf(const Geometry& grid, const Region& region) {
  return {grid, region, std::vector<std::uint8_t>(region.voxelCount(), 1)};
}

}  // namespace

TEST_CASE("A surface that follows random edits equals one that is made afresh") {
  const Geometry grid = GENERATE(awkwardGeometry({81, 70, 49}), Geometry{.size = {81, 70, 49}});
  const std::int64_t stride = GENERATE(1, 2, 8);
  std::mt19937 random(7);
  LabelSet labels(grid);
  labels.put({LabelStyle::standard(1), boxOf(grid, {{0, 10, 10}, {50, 50, 49}})});
  ui::SurfaceBuilder following(grid, stride);
  for (int edit = 0; edit < 6; ++edit) {
    following.build(nullptr, labels);
    Region box;
    for (int axis = 0; axis < 3; ++axis) {
      box.begin[axis] = static_cast<std::int64_t>(random() % 45);
      box.end[axis] = box.begin[axis] + 8 + static_cast<std::int64_t>(random() % 25);
    }
    edit % 2 == 0 ? labels.paint(1, boxOf(grid, box)) : labels.erase(1, boxOf(grid, box));
  }
  const auto surface = following.build(nullptr, labels).at(1);
  const auto fresh = ui::SurfaceBuilder(grid, stride).build(nullptr, labels).at(1);
  const double voxels = static_cast<double>(labels.at(1).voxels.insideCount());
  CHECK(surface->GetNumberOfPolys() == fresh->GetNumberOfPolys());
  CHECK(enclosedVolume(*surface) == enclosedVolume(*fresh));
  CHECK(enclosedVolume(*surface) == Approx(voxels * grid.voxelVolume()).epsilon(0.04 * stride));
  CHECK(following.build(nullptr, labels).at(1) == surface);
}

TEST_CASE("A change of one block meshes eight again, however large the surface") {
  const Geometry grid{.size = {200, 200, 100}};
  ui::BlockMesher mesher(grid, 1);
  int meshed = 0;
  const auto field = [&](const Region&, std::span<std::int8_t> values) {
    std::ranges::fill(values, FrontSnapshot::kFarOutside);
    ++meshed;
  };
  mesher.invalidate(grid.region());
  mesher.surface(field);
  CHECK(meshed > 100);
  meshed = 0;
  mesher.invalidate({{64, 32, 32}, {96, 64, 64}});
  mesher.surface(field);
  CHECK(meshed == 8);
}

}  // namespace isofront::test
