#include "core/io/files/text_file.h"
#include "core/io/medical/read.h"
#include "core/io/medical/write.h"
#include "tests/cli/checks.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"

namespace isofront::test {
namespace {

bool inHook(std::int64_t x, std::int64_t y) {
  return x >= -10 && y >= -14 && x <= 10 && y <= 14 && (x <= -2 || y >= 6);
}

TEST_CASE("detect reports poses and grows labels") {
  const ScratchFolder folder;
  const std::string scene = folder / "scene.nrrd", hook = folder / "hook.png", out = folder / "labels.nrrd";
  // The second hook is turned from +i towards +j.
  const Image volume = makeImage({.size = {120, 70, 3}}, PixelType::UInt8, [](const Index& at) {
    const bool disc = std::hypot(at[0] - 60, at[1] - 52) < 9;
    return at[2] == 1 && (inHook(at[0] - 25, at[1] - 30) || inHook(at[1] - 25, 90 - at[0]) || disc) ? 200
                                                                                                    : 40;
  });
  writeImage(scene, volume);
  writeMask(hook,
            makeMask({.size = {41, 45, 1}}, [](const Index& at) { return inHook(at[0] - 20, at[1] - 22); }));

  auto matches = reportOf({"detect", scene, "--slice", "1", "--template", hook, "-o", out}).at("matches");
  REQUIRE(matches.size() == 2);
  CHECK(matches[0]["score"] >= matches[1]["score"]);
  const auto turned = matches[matches[0]["center"][0] > 60 ? 0 : 1];
  CHECK(distance(volume.geometry(), {turned["center"].get<std::array<double, 3>>()}, {90, 25, 1}) < 0.3);
  CHECK(turned["angle_degrees"].get<double>() == Approx(90).margin(1));
  CHECK(turned["scale"].get<double>() == Approx(1).margin(0.02));
  const Image labels = readImage(out).image;
  CHECK(labels.at({19, 30, 1}) + labels.at({90, 19, 1}) == 3);
  CHECK(labels.at({19, 30, 0}) + labels.at({60, 52, 1}) == 0);

  CHECK(reportOf({"detect", scene, "--slice", "1", "--box", "8,9,1:42,51,1"}).at("count") == 2);
  matches = reportOf({"detect", scene, "--slice", "1", "--circles", "--min-score", "0.95"}).at("matches");
  REQUIRE(matches.size() == 1);
  CHECK(matches[0]["radius"].get<double>() == Approx(9).margin(0.5));
  CHECK(reportOf({"detect", scene, "--slice", "0", "--template", hook}).at("matches").empty());
  const std::string dark = folder / "dark.png";
  writeMask(dark,
            makeMask({.size = {41, 45, 1}}, [](const Index& at) { return !inHook(at[0] - 20, at[1] - 22); }));
  CHECK_THAT(reportOf({"detect", scene, "--slice", "1", "--template", dark}).at("warnings").dump(),
             mentions("--objects both"));

  checkRefused({"detect", scene, "--template", hook}, 2, "--slice");
  checkRefused({"detect", scene, "--slice", "3", "--circles"}, 2, "slices 0 to 2");
  checkRefused({"detect", scene}, 2, "Say what to find");
  checkRefused({"detect", scene, "--spheres", "--scale-min", "1"}, 2, "does not act");
  checkRefused({"detect", scene, "--slice", "1", "--template", hook, "-o", hook}, 2, "replace an input");
  checkRefused({"detect", scene, "--slice", "1", "--box", "100,50,1:118,68,1"}, 1, "no edges");
}

TEST_CASE("centerline writes the skeleton, the lines and the table") {
  const ScratchFolder folder;
  const std::string tube = folder / "tube.nii.gz";
  const Geometry grid = awkwardGeometry({60, 13, 9});
  writeMask(tube, makeMask(grid, [&](const Index& at) {
              return at[0] >= 5 && at[0] < 55 &&
                     distance(grid, toContinuous({0, at[1], at[2]}), {0, 6, 4}) < 4;
            }));
  const auto report = reportOf({"centerline", tube, "-o", folder / "line.nii.gz"},
                               {"device", "solve_seconds", "total_seconds"});
  const Mask skeleton = Mask::whereNonZero(readImage(folder / "line.nii.gz").image);
  CHECK(report["voxels"] == skeleton.insideCount());
  CHECK(skeleton.geometry().sameGrid(grid));
  CHECK(skeleton.inside({30, 6, 4}));

  const auto branches = reportOf({"centerline", tube, "-o", folder / "line.csv"}).at("branches");
  REQUIRE(branches.size() == 1);
  CHECK(branches[0]["length"].get<double>() == Approx(40).epsilon(0.03));
  CHECK_THAT(readTextFile(folder / "line.csv"), mentions("length_mm,mean_radius_mm"));
  reportOf({"centerline", tube, "-o", folder / "line.vtp"});
  CHECK_THAT(readTextFile(folder / "line.vtp"), mentions("NumberOfLines=\"1\""));

  writeMask(folder / "empty.nrrd", Mask(grid));
  checkRefused({"centerline", folder / "empty.nrrd", "-o", folder / "none.vtp"}, 1, "mask is empty");
  checkRefused({"centerline", tube, "-o", tube}, 2, "replace an input");
  checkRefused({"centerline", tube, "-o", folder / "line.stl"}, 2, ".vtp");
  CHECK_FALSE(std::filesystem::exists(folder / "none.vtp"));
}

TEST_CASE("radiograph writes the transmission or a picture, with labels removed or outlined") {
  const ScratchFolder folder;
  const std::string ct = folder / "ct.mha", bone = folder / "bone.nrrd", out = folder / "out.nrrd",
                    png = folder / "out.png";
  const Geometry grid{.size = {21, 21, 21}, .spacing = {5, 5, 5}};
  const Region block{{6, 6, 6}, {15, 15, 15}};
  writeImage(ct, makeImage(grid, PixelType::Int16,
                           [&](const Index& at) { return block.contains(at) ? 1400 : -1000; }));
  const Mask mask = makeMask(grid, [&](const Index& at) { return block.contains(at); });
  writeMask(bone, mask);

  reportOf({"radiograph", ct, "--energy", "60", "-o", out}, {"device", "solve_seconds", "total_seconds"});
  CHECK(-std::log(readImage(out).image.at({256, 256, 0})) == Approx(4.5 * 1.85 * 0.31).epsilon(0.01));
  reportOf({"radiograph", ct, "--remove", bone, "-o", out});
  CHECK(readImage(out).image.at({256, 256, 0}) > 0.99);
  reportOf({"radiograph", ct, "--outline", bone, "--pixels", "21", "--field", "105", "-o", png});
  const Image picture = readImage(png).image;
  CHECK(picture.at({6, 10, 0}) == 255);
  CHECK(picture.at({10, 10, 0}) == Approx(190).margin(5));
  CHECK(picture.at({2, 10, 0}) == 0);

  checkRefused({"radiograph", bone, "-o", out}, 1, "not a CT");
  checkRefused({"radiograph", ct, "--outline", bone, "-o", out}, 2, ".png");
  checkRefused({"radiograph", ct, "--remove", bone, "-o", bone}, 2, "replace an input");
}

}  // namespace
}  // namespace isofront::test
