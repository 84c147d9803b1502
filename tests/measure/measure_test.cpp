#include <algorithm>
#include <cmath>
#include <fstream>
#include <numbers>
#include <numeric>

#include "core/base/text.h"
#include "core/io/medical/write.h"
#include "core/measure/measure_table.h"
#include "tests/support/catch.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"

namespace isofront::test {
namespace {

SparseMask box(const Geometry& grid, const Region& region) {
  return {grid, region, std::vector<std::uint8_t>(region.voxelCount(), 1)};
}

std::vector<Index> plainBorder(const SparseMask& voxels) {
  std::vector<Index> border;
  forEachVoxel(voxels.geometry().region(), [&](const Index& at) {
    bool exposed = false;
    for (int side = 0; side < (voxels.geometry().is2d() ? 4 : 6); ++side) {
      Index neighbour = at;
      neighbour[side / 2] += side % 2 == 0 ? 1 : -1;
      exposed = exposed || !voxels.inside(neighbour);
    }
    if (exposed && voxels.inside(at)) border.push_back(at);
  });
  return border;
}

/// Sorted.
std::vector<double> plainDistances(const SparseMask& from, const SparseMask& to) {
  const std::vector<Index> targets = plainBorder(to);
  std::vector<double> distances;
  for (const Index& start : plainBorder(from)) {
    double& nearest = distances.emplace_back(1e9);
    for (const Index& end : targets)
      nearest = std::min(nearest, distance(from.geometry(), toContinuous(start), toContinuous(end)));
  }
  std::ranges::sort(distances);
  return distances;
}

double plainPercentile95(const std::vector<double>& sorted) {
  const double rank = 0.95 * static_cast<double>(sorted.size() - 1);
  return std::lerp(sorted[std::lround(std::floor(rank))], sorted[std::lround(std::ceil(rank))],
                   rank - std::floor(rank));
}

TEST_CASE("Surface distances agree with a search of all pairs") {
  const unsigned seed = GENERATE(range(0U, 6U));
  std::mt19937 random(seed);
  const Geometry grid = awkwardGeometry({17, 13, seed % 3 == 0 ? 1 : 9});
  const auto blob = [&] {
    const ContinuousIndex centre =
        toContinuous({std::int64_t(random() % 17), std::int64_t(random() % 13), 0});
    return SparseMask(makeMask(grid, [&](const Index& at) {
      return distance(grid, toContinuous(at), centre) < 7 && random() % 20 != 0;
    }));
  };
  const SparseMask first = blob();
  const SparseMask second = blob();
  const auto forth = plainDistances(first, second);
  const auto back = plainDistances(second, first);
  const Agreement agreement = agreementOf(device(), first, second);
  CHECK(agreement.dice == Approx(dice(first.toMask(), second.toMask())));
  CHECK(agreement.distances.value().hausdorff == Approx(std::max(forth.back(), back.back())));
  CHECK(agreement.distances.value().hausdorff95 ==
        Approx(std::max(plainPercentile95(forth), plainPercentile95(back))));
  const double sum =
      std::accumulate(forth.begin(), forth.end(), std::accumulate(back.begin(), back.end(), 0.0));
  CHECK(agreement.distances.value().mean == Approx(sum / static_cast<double>(forth.size() + back.size())));
  CHECK_FALSE(agreementOf(device(), first, SparseMask(grid)).distances);
}

TEST_CASE("Intensities are those of the image's own voxels, without NaN") {
  const Geometry grid = awkwardGeometry();
  LabelSet labels(grid);
  labels.put({{}, box(grid, {{2, 3, 4}, {7, 4, 5}})});
  const std::array values{1e9 + 9, 1e9 + 1, std::nan(""), 1e9 + 2, 1e9 + 4};
  const Image image = makeImage(grid.cropped({{2, 3, 2}, {7, 9, 9}}), PixelType::Float64,
                                [&](const Index& at) { return values[at[0]]; });
  Warnings warnings;
  const LabelMeasures row = measureLabels(labels, {.image = image}, warnings).at(0);
  CHECK(row.volume == Approx(5 * grid.voxelVolume()));
  const IntensityStatistics found = row.intensity.value();
  CHECK(found.voxels == 4);
  CHECK(std::array{found.minimum, found.median, found.mean, found.maximum} ==
        std::array{1e9 + 1, 1e9 + 3, 1e9 + 4, 1e9 + 9});
  CHECK(found.deviation == Approx(std::sqrt(38.0 / 3)));
}

TEST_CASE("Labels meet their reference by name, then by value, and a cropped grid flatters none") {
  const Geometry whole = awkwardGeometry();
  LabelSet reference(whole);
  reference.put({{1, "liver"}, box(whole, {{}, {12, 4, 4}})});
  reference.put({{2, "spleen"}, box(whole, {{0, 5, 0}, {4, 9, 4}})});
  reference.put({{3, "missed"}, box(whole, {{0, 0, 6}, {2, 2, 8}})});
  const Geometry cropped = whole.cropped({{}, {4, 9, 9}});
  LabelSet labels(cropped);
  labels.put({LabelStyle::standard(2), box(cropped, {{0, 5, 0}, {4, 9, 4}})});
  labels.put({{9, "liver"}, box(cropped, {{}, {4, 4, 4}})});
  Warnings warnings;
  const auto rows = measureLabels(labels, {.reference = reference, .device = &device()}, warnings);
  REQUIRE(rows.size() == 3);
  CHECK(rows[0].agreement.value().dice == 1);
  CHECK(rows[1].agreement.value().dice == 0.5);
  CHECK(rows[1].agreement.value().distances.value().hausdorff == Approx(8 * whole.spacing[0]));
  CHECK(rows[2].style.name == "missed");
  CHECK(rows[2].agreement.value().dice == 0);
  CHECK_THAT(warnings.at(0), mentions("128 voxels"));
}

TEST_CASE("Names stay text in a CSV file") {
  const auto cell = [](const std::string& name) { return toCsv({{{"name"}}, {{name}}}); };
  CHECK(cell("3rd ventricle") == "name\r\n\"3rd ventricle\"\r\n");
  CHECK(cell("a,\"b\"\nc") == "name\r\n\"a,\"\"b\"\"\nc\"\r\n");
  CHECK(cell("é") == "\xEF\xBB\xBFname\r\n\"é\"\r\n");
  for (const std::string name : {"=1+1", "+a", "-a", "@a", "\ta", " =a", "007", "1-2", "1E5", "TRUE"}) {
    CHECK(cell(name) == "name\r\n\"'" + name + "\"\r\n");
  }
}

TEST_CASE("measure reports a sphere and saves the table") {
  const ScratchFolder folder;
  const Geometry grid = awkwardGeometry({47, 41, 33});
  const Mask sphere = makeMask(
      grid, [&](const Index& at) { return distance(grid, toContinuous(at), {23.2, 20.4, 16.3}) < 14; });
  writeMask(folder / "a.nii.gz", sphere);
  writeImage(folder / "b.nrrd",
             makeImage(grid, PixelType::UInt8, [&](const Index& at) { return sphere.inside(at) ? 255 : 0; }));
  const Outcome outcome = runCli({"measure", folder / "a.nii.gz", "--image", folder / "b.nrrd", "--against",
                                  folder / "b.nrrd", "-o", folder / "a.csv", "--json"});
  REQUIRE(outcome.status == 0);
  CHECK_THAT(outcome.out, mentions("\"dice\": 1.0"));
  std::ifstream file(folder / "a.csv");
  std::string header;
  std::string row;
  std::getline(std::getline(file, header), row);
  CHECK(header ==
        "label,name,voxels,volume_mm3,surface_area_mm2,image_voxels,mean,std,min,median,max,dice,hausdorff_"
        "mm,hausdorff95_mm,mean_surface_distance_mm\r");
  CHECK(std::stod(split(row, ',').at(3)) == Approx(4 * std::numbers::pi * 14 * 14 * 14 / 3).epsilon(0.01));
  CHECK(std::stod(split(row, ',').at(4)) == Approx(4 * std::numbers::pi * 14 * 14).epsilon(0.01));
  CHECK(row.ends_with(",255,0,255,255,255,1,0,0,0\r"));
}

}  // namespace
}  // namespace isofront::test
