#include "tests/bench/sweep/inputs.h"

#include <cmath>
#include <random>

#include "core/image/placement.h"
#include "core/io/medical/read.h"
#include "core/io/medical/write.h"
#include "tests/bench/files/dicom_series.h"
#include "tests/bench/sweep/cost.h"
#include "tests/support/data.h"
#include "tests/support/program.h"

namespace isofront::bench {
namespace {

Image noisyHead(const Size& size) {
  const Image demo = readImage(test::demoFile("ch2.nii.gz")).image;
  Geometry grid = demo.geometry();
  for (int axis = 0; axis < 3; ++axis)
    grid.spacing[axis] *= static_cast<double>(grid.size[axis] - 1) / static_cast<double>(size[axis] - 1);
  grid.size = size;
  const Image smooth = placeImage(demo, grid).toFloat();
  Image head(grid, PixelType::Int16);
  std::minstd_rand random(1);
  std::ranges::transform(smooth.voxels<float>(), head.voxels<std::int16_t>().begin(), [&](float value) {
    return static_cast<std::int16_t>((value > 0 ? static_cast<int>(value) : 0) + random() % 5 - 2);
  });
  return head;
}

/// From 0 to 1, and always the same for one cell of a lattice.
double chanceOf(std::int64_t column, std::int64_t row, std::uint32_t kind) {
  const std::string cell = fmt::format("{} {} {}", column, row, kind);
  return static_cast<double>(std::hash<std::string>()(cell) % 1000) / 1000;
}

Geometry pictureGrid(std::int64_t edge) {
  return {.size = {edge, edge, 1}, .spacingKnown = false, .orientationKnown = false};
}

/// Calls `paint(cell, column, row)` for the squares that cover a picture.
template <class Paint>
void forEachSquare(const Geometry& grid, std::int64_t side, Paint paint) {
  const std::int64_t count = (grid.size[0] + side - 1) / side;
  forEachVoxel({{}, {count, count, 1}}, [&](const Index& at) {
    const Region square{{at[0] * side, at[1] * side, 0}, {(at[0] + 1) * side, (at[1] + 1) * side, 1}};
    paint(square.intersection(grid.region()), at[0], at[1]);
  });
}

/// Power with four looks.
Image radarScene(std::int64_t edge, bool flooded) {
  std::minstd_rand random(flooded ? 2 : 3);
  std::vector<float> speckle(1 << 16);
  std::ranges::generate(speckle, [&] { return std::gamma_distribution<float>(4, 0.25)(random); });
  Image scene(pictureGrid(edge), PixelType::Float32);
  const auto pixels = scene.voxels<float>();
  forEachSquare(scene.geometry(), 37, [&](const Region& field, std::int64_t column, std::int64_t row) {
    const bool lake = (column < 3 && row < 3) || chanceOf(column / 3, row / 3, 0) < 0.1;
    const bool wet = lake || (flooded && chanceOf(column, row, 1) < 0.05);
    const auto power = static_cast<float>(std::pow(10, wet ? -2.7 : -1.8 + 0.7 * chanceOf(column, row, 2)));
    forEachVoxel(field, [&](const Index& at) {
      pixels[scene.geometry().offset(at)] = power * speckle[random() % speckle.size()];
    });
  });
  return scene;
}

constexpr std::int64_t kCellSquare = 81;

Image cellPicture(std::int64_t edge) {
  std::minstd_rand random(4);
  Image picture(pictureGrid(edge), PixelType::UInt8);
  const auto pixels = picture.voxels<std::uint8_t>();
  forEachSquare(picture.geometry(), kCellSquare, [&](const Region& cell, std::int64_t i, std::int64_t j) {
    const double radius = 14 + 12 * chanceOf(i, j, 3), angle = 3 * chanceOf(i, j, 4);
    const double cosine = std::cos(angle), sine = std::sin(angle);
    forEachVoxel(cell, [&](const Index& at) {
      const auto x = static_cast<double>(at[0] - cell.begin[0] - 40);
      const auto y = static_cast<double>(at[1] - cell.begin[1] - 40);
      const bool inside = std::hypot(x * cosine + y * sine, 1.4 * (y * cosine - x * sine)) < radius;
      pixels[picture.geometry().offset(at)] = static_cast<std::uint8_t>((inside ? 150 : 40) + random() % 30);
    });
  });
  return picture;
}

void make(const std::vector<std::string>& arguments) {
  const test::Outcome outcome = test::runCli(arguments);
  if (outcome.status != 0) throw Error(outcome.err);
}

}  // namespace

void writeInputs(const Scale& scale) {
  const Image head = noisyHead(scale.head);
  for (const char* name : {"head.nii", "head.nii.gz"}) writeImage(name, head);
  writeSeries("dicom", head, gdcm::TransferSyntax::ExplicitVRLittleEndian);
  writeImage("before.tif", radarScene(scale.scene, false));
  writeImage("after.tif", radarScene(scale.scene, true));
  const Image cells = cellPicture(scale.picture);
  writeImage("cells.tif", cells);
  writeImage("cell.tif", cells.cropped({{}, {kCellSquare, kCellSquare, 1}}));

  const std::string seed = fmt::format("{}", fmt::join(inHead(scale.head, kWhiteMatter).values, ","));
  std::ofstream("recipe.json") << R"({"format": "isofront-recipe", "version": 1, "seeds": [{"voxel": [)"
                               << seed << R"(]}], "parameters": {"lower": 98, "upper": 130}})";
  make({"labels", test::demoFile("aal.nii.gz"), "--image", "head.nii", "-o", "atlas.nii.gz"});
  make({"labels", test::demoFile("brodmann.nii.gz"), "--image", "head.nii", "-o", "others.nii.gz"});
  make({"segment", "head.nii", "--seed", seed, "--lower", "98", "--upper", "130", "--phi", "phi.nii", "-o",
        "white.nii.gz"});
}

}  // namespace isofront::bench
