#include <random>
#include <sstream>

#include "core/io/medical/read.h"
#include "core/io/medical/write.h"
#include "core/shapes/centreline/centreline.h"
#include "core/shapes/centreline/thinning.h"
#include "core/shapes/radiograph/radiograph.h"
#include "tests/bench/shapes/sections.h"
#include "tests/support/data.h"
#include "tests/support/program.h"

namespace isofront::bench {
namespace {

/// A trunk with a lung, a spine and noise, in 512 × 512 × 223 voxels.
Image trunkCt() {
  Geometry grid{.size = {512, 512, 223}, .spacing = {0.75, 0.75, 1.5}};
  grid.origin = {-255.5 * 0.75, -255.5 * 0.75, -111 * 1.5};
  Image ct(grid, PixelType::Int16);
  std::int16_t* voxel = ct.voxels<std::int16_t>().data();
  std::minstd_rand random(1);
  forEachVoxel(grid.region(), [&](const Index& at) {
    const auto within = [&](int i, int j, int radius) {
      return (at[0] - i) * (at[0] - i) + 2 * (at[1] - j) * (at[1] - j) < radius * radius;
    };
    const int number = within(256, 350, 35)                 ? 700
                       : within(150, 240, 90) && at[2] > 90 ? -800
                       : within(256, 256, 240)              ? 30
                                                            : -1000;
    *voxel++ = static_cast<std::int16_t>(number + static_cast<int>(random() % 32) - 16);
  });
  return ct;
}

/// The seconds that Plastimatch itself reports for one image, without reading, conversion or writing.
double plastimatchSeconds(const ShapeBench& bench, const std::filesystem::path& ct, double azimuth,
                          double field) {
  const std::string out =
      bench.runPeer({"plastimatch", "drr", "-i", "exact", "-t", "raw", "-r", "512 512", "-z",
                     fmt::format("{0} {0}", 1.5 * field), "-y", fmt::to_string(90 - azimuth), "-I", ct, "-O",
                     ct.parent_path() / "drr"});
  const std::string_view mark = "Total time:";
  return !out.contains(mark) ? NAN : std::stod(out.substr(out.find(mark) + mark.size()));
}

}  // namespace

void thinningSection(const ShapeBench& bench) {
  Table table("Thinning",
              "From the mask on the device to its skeleton there. Branches adds pruning and measuring.");
  for (const std::string name : {"vessels", "aorta", "white_matter"}) {
    const SparseMask voxels(
        Mask::whereNonZero(readImage(test::dataFolder() / "reference" / (name + ".nii.gz")).image));
    const Mask mask = voxels.toMask();
    const Size& size = mask.geometry().size;
    const DeviceImage held = upload(bench.device, mask.image());
    const double ours = bench.seconds({[&] { thin(bench.device, held); }})[0];
    const double branches = bench.seconds({[&] { findCentrelines(bench.device, voxels); }})[0];
    const test::ScratchFolder folder;
    double theirs = NAN;
    std::istringstream(bench.runPeer({"/usr/bin/python3", test::builtProgram("bench_shapes_skeletonize.py"),
                                      savedRaw(mask.image(), folder / "mask"), fmt::to_string(size[0]),
                                      fmt::to_string(size[1]), fmt::to_string(size[2])})) >>
        theirs;
    table.print({{"Mask", fmt::format("{}, {}", name, fmt::join(size, " × "))},
                 {"Isofront", duration(ours)},
                 {"scikit-image", duration(theirs)},
                 {"Speed-up", ratio(theirs / ours)},
                 {"Branches", duration(branches)}});
  }
}

void radiographSection(const ShapeBench& bench) {
  using namespace radiograph_setting;
  Table table("Radiograph",
              "512² pixels of a 512 × 512 × 223 CT on the device, until the picture is back in memory. "
              "Plastimatch traces the same beam exactly, with one energy.");
  const Image ct = trunkCt();
  const test::ScratchFolder folder;
  if (bench.peers) writeImage(folder / "ct.mha", ct);
  const Radiographer radiographer(bench.device, ct);
  for (const double azimuth : {0, 40, 90}) {
    constexpr double kWidth = 400;
    const Projection projection =
        projectionOf(ct.geometry(), Parameters().set(kAzimuth, azimuth).set(kField, kWidth));
    const auto expose = [&](int bins) {
      return [&, bins] { download(radiographer.expose(projection, Parameters().set(kBins, bins))); };
    };
    const std::vector<double> seconds = bench.seconds({expose(24), expose(1)});
    const double theirs = plastimatchSeconds(bench, folder / "ct.mha", azimuth, kWidth);
    table.print({{"Azimuth", figure(azimuth, 0, "°")},
                 {"24 bins", duration(seconds[0])},
                 {"1 bin", duration(seconds[1])},
                 {"Ratio", ratio(seconds[0] / seconds[1])},
                 {"Plastimatch", duration(theirs)},
                 {"Speed-up", ratio(theirs / seconds[0])}});
  }
}

}  // namespace isofront::bench
