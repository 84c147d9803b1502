#include "tests/bench/solver/cases.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>
#include <numbers>
#include <random>
#include <sstream>

#include "core/io/medical/read.h"
#include "tests/support/data.h"

namespace isofront::bench {
namespace {

Parameters thresholdModel(double lower, double upper, double smoothness, double time) {
  return Parameters()
      .set(setting::kModel, "threshold")
      .set(setting::kLower, lower)
      .set(setting::kUpper, upper)
      .set(setting::kSmoothness, smoothness)
      .set(setting::kTime, time);
}

Parameters edgeModel(double level, double width, double smoothness, double attraction) {
  return Parameters()
      .set(setting::kModel, "edge")
      .set(setting::kEdgeFilter, "gradient")
      .set(setting::kEdgeSigma, 1)
      .set(setting::kEdgeLevel, level)
      .set(setting::kEdgeWidth, width)
      .set(setting::kSmoothness, smoothness)
      .set(setting::kAttraction, attraction)
      .set(setting::kTime, 100);
}

std::filesystem::path imageFile(const std::string& name) {
  constexpr std::string_view kPackage = "mricron-data:";
  return name.starts_with(kPackage) ? test::demoFile(name.substr(kPackage.size()))
                                    : test::dataFolder() / "medical" / name;
}

/// "I,J[,K]:RADIUS"
Seed seedOf(const std::string& text) {
  std::istringstream stream(text);
  Seed seed;
  char separator = ',';
  for (int axis = 0; axis < 3 && separator == ','; ++axis) stream >> seed.centre[axis] >> separator;
  stream >> seed.radius.emplace();
  return seed;
}

/// Tubes of 1000 in a background of 0, where the sum of a cosine along each axis is high.
Image lattice(const Size& size, double period) {
  std::array<std::vector<float>, 3> waves;
  for (int axis = 0; axis < 3; ++axis) {
    for (std::int64_t offset = -size[axis] / 2; std::ssize(waves[axis]) < size[axis]; ++offset) {
      const double phase = 2 * std::numbers::pi * static_cast<double>(offset) / period;
      waves[axis].push_back(static_cast<float>(1500 * std::cos(phase)));
    }
  }
  // Each row takes its noise from a random place in one table.
  constexpr std::size_t kPlaces = 1 << 16;
  std::minstd_rand random(1);
  std::vector<float> noise(kPlaces + size[0]);
  for (float& value : noise) value = static_cast<float>(random() % 81) - 40;

  Image image({.size = size}, PixelType::Int16);
  std::int16_t* voxel = image.voxels<std::int16_t>().data();
  for (const float z : waves[2]) {
    for (const float y : waves[1]) {
      const float* grain = &noise[random() % kPlaces];
      for (const float x : waves[0])
        *voxel++ = static_cast<std::int16_t>(std::clamp(x + y + z - 250, 0.0F, 1000.0F) + *grain++);
    }
  }
  return image;
}

}  // namespace

Image Case::image() const {
  return file.empty() ? phantom() : readImage(file).image;
}

std::vector<Case> thresholdCases() {
  const std::filesystem::path folder = test::dataFolder() / "reference";
  std::ifstream file(folder / "cases.json");
  if (!file) throw Error("There is no cases.json in " + folder.string() + ". Set ISOFRONT_DATA.");
  const nlohmann::json listed = nlohmann::json::parse(file);
  std::vector<Case> cases;
  for (const nlohmann::json& entry : listed.at("cases")) {
    const std::string mask = entry.at("mask");
    cases.push_back({.name = mask.substr(0, mask.find('.')),
                     .file = imageFile(entry.at("image")),
                     .seed = seedOf(entry.at("seed")),
                     .parameters = thresholdModel(entry.at("lower"), entry.at("upper"),
                                                  entry.at("smoothness"), entry.at("time")),
                     .reference = folder / mask,
                     .quickPeer = entry.at("itk_seconds").get<double>() < 2});
  }
  return cases;
}

std::vector<Case> edgeCases() {
  // The slice has the seed and the weights of ITK's example for the left ventricle.
  return {{.name = "edge_ventricles",
           .file = imageFile("mricron-data:ch2.nii.gz"),
           .seed = seedOf("80,120,93:2.5"),
           .parameters = edgeModel(6, 1, 0.2, 1),
           .quickPeer = false},
          {.name = "edge_aorta",
           .file = imageFile("vmtk_aorta/image.mha"),
           .seed = seedOf("74,145,15:4"),
           .parameters = edgeModel(150, 25, 0.3, 1),
           .quickPeer = false},
          {.name = "edge_slice_2d",
           .file = imageFile("brain_pd_slice_2d/image.png"),
           .seed = seedOf("81,114:5"),
           .parameters = edgeModel(3, 0.5, 0.5, 0.5)}};
}

std::vector<Case> regionCases() {
  const Parameters parameters = Parameters().set(setting::kModel, "region").set(setting::kSmoothness, 0.2);
  return {{.name = "region_aorta",
           .file = imageFile("vmtk_aorta/image.mha"),
           .seed = seedOf("74,145,15:4"),
           .parameters = parameters,
           .quickPeer = false},
          {.name = "region_slice_2d",
           .file = imageFile("brain_pd_slice_2d/image.png"),
           .seed = seedOf("60,116:5"),
           .parameters = parameters}};
}

Case fineBrainCase() {
  return {.name = "ch2better",
          .file = imageFile("mricron-data:ch2better.nii.gz"),
          .seed = seedOf("89,205,199:2.5"),
          .parameters = thresholdModel(98, 130, 0.1, 250)};
}

Case paddedCase(const Case& original, double factor) {
  const Image small = original.image();
  const Geometry& inner = small.geometry();
  Geometry outer = inner;
  Index corner;
  Seed seed = original.seed;
  for (int axis = 0; axis < 3; ++axis) {
    outer.size[axis] = std::llround(std::ceil(static_cast<double>(inner.size[axis]) * std::cbrt(factor)));
    corner[axis] = (outer.size[axis] - inner.size[axis]) / 2;
    seed.centre[axis] += corner[axis];
  }
  Image large(outer, small.type());
  // Untouched pages would all be one page in the cache.
  std::ranges::fill(large.bytes(), std::byte{0});
  const std::size_t bytes = pixelBytes(small.type());
  forEachVoxel({{}, {1, inner.size[1], inner.size[2]}}, [&](const Index& row) {
    std::memcpy(&large.bytes()[bytes * outer.offset({corner[0], corner[1] + row[1], corner[2] + row[2]})],
                &small.bytes()[bytes * inner.offset(row)], bytes * inner.size[0]);
  });
  return {.name = original.name + "_padded",
          .phantom = [large] { return large; },
          .seed = seed,
          .parameters = original.parameters};
}

Case latticeCase(const std::string& name, const Size& size, double period, double time) {
  return {.name = name,
          .phantom = [=] { return lattice(size, period); },
          .seed = {{size[0] / 2, size[1] / 2, size[2] / 2}, 5},
          .parameters = thresholdModel(500, 1500, 0.2, time)};
}

}  // namespace isofront::bench
