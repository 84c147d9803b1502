#include <cmath>

#include "tests/mesh/checks.h"

namespace isofront::test {
namespace {

FrontSnapshot snapshotOf(const Sphere& sphere) {
  std::vector<std::int8_t> values;
  forEachVoxel(sphere.grid.region(), [&](const Index& index) {
    const double scaled = std::clamp(std::round(sphere.phi(index) * 32), -127.0, 127.0);
    values.push_back(static_cast<std::int8_t>(sphere.phi(index) < 0 ? std::min(scaled, -1.0) : scaled));
  });
  const FrontSnapshot::Patch patch{sphere.grid.region(), values};
  return FrontSnapshot(sphere.grid).patched({&patch, 1});
}

TEST_CASE("The surface of a sphere is closed, faces outwards and is within 1% in volume and area") {
  const bool mirrored = GENERATE(false, true);
  const std::array spheres{Sphere(10, {1, 1, 1}, mirrored), Sphere(12, {0.8, 1, 1.5}, mirrored),
                           Sphere(20, {2.5, 0.7, 0.7}, mirrored)};
  const Sphere& sphere = spheres.at(GENERATE(0, 1, 2));
  CAPTURE(mirrored, sphere.radius);
  REQUIRE(sphere.grid.mirrored() == mirrored);
  const double coarsest = *std::ranges::max_element(sphere.grid.spacing);
  sphere.check(surfaceOf(SparseMask(sphere.mask())), 0.4 * coarsest);
  sphere.check(surfaceOfLevelSet(sphere.levelSet()), 0.05);
  sphere.check(surfaceOf(snapshotOf(sphere)), 0.08);
}

TEST_CASE("The surface of φ keeps the volume of a small ball, and of a small cavity") {
  const Sphere sphere(GENERATE(5, 7), {1, 1, 1}, false);
  sphere.check(surfaceOfLevelSet(sphere.levelSet()), 0.1);
  const auto volumeOf = [&](const std::function<double(const Index&)>& phi) {
    return surfaceOfLevelSet(makeImage(sphere.grid, PixelType::Float32, phi)).volume();
  };
  const double cavity =
      volumeOf([](const Index&) { return -1; }) - volumeOf([&](const Index& at) { return -sphere.phi(at); });
  CHECK(cavity == Approx(4 * std::numbers::pi * std::pow(sphere.radius, 3) / 3).epsilon(0.01));
}

TEST_CASE("A flat φ stays flat up to the image's edge") {
  const auto height = [](double i, double j, double k) { return 0.2 * i + 0.3 * j + k - 6.25; };
  const Mesh mesh =
      surfaceOfLevelSet(makeImage({.size = {9, 8, 10}}, PixelType::Float32,
                                  [&](const Index& at) { return height(at[0], at[1], at[2]); }));
  int points = 0;
  for (const Mesh::Vertex& p : mesh.points) {
    if (std::ranges::min(p) < 0 || p[0] > 8 || p[1] > 7) continue;  // On the walls that close it.
    ++points;
    CHECK(height(p[0], p[1], p[2]) == Approx(0).margin(1e-4));
  }
  CHECK(points >= 9 * 8);
}

TEST_CASE("Decimation removes the share asked for, and the sphere stays one") {
  const Sphere sphere(16, {0.8, 1, 1.2}, true);
  const SparseMask voxels(sphere.mask());
  const Mesh coarse = surfaceOf(voxels, Parameters().set(mesh_setting::kDecimate, 85));
  CHECK(static_cast<double>(coarse.triangles.size()) ==
        Approx(0.15 * static_cast<double>(surfaceOf(voxels).triangles.size())).epsilon(0.02));
  sphere.check(coarse, 0.6);
}

TEST_CASE("Any voxels give a closed surface with their volume, also at the image's edge") {
  std::mt19937 random(GENERATE(range(0U, 12U)));
  const Geometry grid = awkwardGeometry(
      {std::int64_t(3 + random() % 33), std::int64_t(2 + random() % 9), std::int64_t(1 + random() % 6)});
  const unsigned percent = 10 + random() % 90;
  const SparseMask voxels(makeMask(grid, [&](const Index&) { return random() % 100 < percent; }));
  const Mesh mesh = surfaceOf(voxels);
  CHECK(isClosed(mesh));
  const double voxelVolume = grid.spacing[0] * grid.spacing[1] * grid.spacing[2];
  CHECK(mesh.volume() == Approx(static_cast<double>(voxels.insideCount()) * voxelVolume).epsilon(0.005));
  const Mesh coarse = surfaceOf(voxels, Parameters().set(mesh_setting::kDecimate, 70));
  CHECK(isClosed(coarse));
  CHECK(coarse.volume() == Approx(mesh.volume()).epsilon(0.01));
}

TEST_CASE("A thread of single voxels keeps its thickness beside a large body") {
  const Geometry grid{.size = {60, 30, 30}};
  const auto thread = [](const Index& at) { return at[1] == 15 && at[2] == 15; };
  const Mesh mesh =
      surfaceOf(SparseMask(makeMask(grid, [&](const Index& at) { return at[0] < 30 || thread(at); })));
  int points = 0;
  for (const Mesh::Vertex& point : mesh.points) {
    if (point[0] < 40 || point[0] > 55) continue;
    ++points;
    CHECK(std::hypot(point[1] - 15, point[2] - 15) == Approx(0.5).margin(0.1));
  }
  CHECK(points == 16 * 4);
}

TEST_CASE("φ that is zero or NaN at voxels, or inside at the image's edge, still gives a closed surface") {
  const Image phi = makeImage(awkwardGeometry({9, 8, 7}), PixelType::Float32, [](const Index& at) {
    return at == Index{2, 2, 2} ? std::nan("") : static_cast<double>(at[0] + at[1] + at[2] - 9);
  });
  const Mesh mesh = surfaceOfLevelSet(phi);
  CHECK(isClosed(mesh));
  CHECK(mesh.volume() > 0);
}

TEST_CASE("The boundary of a disc is its perimeter, and nothing has no surface") {
  const Geometry grid = awkwardGeometry({90, 90, 1});
  const Mask disc =
      makeMask(grid, [&](const Index& at) { return distance(grid, toContinuous(at), {44.2, 44.6, 0}) < 20; });
  CHECK(boundarySize(SparseMask(disc)) == Approx(2 * std::numbers::pi * 20).epsilon(0.01));
  CHECK(boundarySize(SparseMask(grid)) == 0);
  CHECK(surfaceOf(SparseMask(awkwardGeometry()), Parameters().set(mesh_setting::kDecimate, 50))
            .triangles.empty());
}

}  // namespace
}  // namespace isofront::test
