#include <algorithm>
#include <fstream>

#include "core/io/medical/read.h"
#include "core/io/medical/write.h"
#include "tests/support/catch.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"

namespace isofront::test {
namespace {

namespace fs = std::filesystem;

Image noise(const Geometry& grid, PixelType type, unsigned seed = 1) {
  std::minstd_rand random(seed);
  return makeImage(grid, type, [&](const Index&) { return random() % 120; });
}

bool sameImage(const Image& a, const Image& b) {
  return a.geometry().sameGrid(b.geometry()) && a.type() == b.type() &&
         std::ranges::equal(a.bytes(), b.bytes());
}

/// Each random reflection turns the axes and changes their handedness.
Geometry randomGrid(std::mt19937& random, bool flat) {
  std::uniform_real_distribution<double> any(-1, 1);
  Geometry grid;
  for (int axis = 0; axis < 3; ++axis) {
    grid.size[axis] = axis == 2 && flat ? 1 : 1 + static_cast<int>(random() % 19);
    grid.spacing[axis] = 1.5 + any(random);
    grid.origin[axis] = 200 * any(random);
  }
  for (auto reflections = random() % 4; reflections > 0; --reflections) {
    const std::array n = {any(random), any(random), any(random)};
    for (int axis = 0; axis < 3; ++axis) {
      double* d = &grid.direction[axis];
      const double along =
          2 * (n[0] * d[0] + n[1] * d[3] + n[2] * d[6]) / (n[0] * n[0] + n[1] * n[1] + n[2] * n[2]);
      for (int row = 0; row < 3; ++row) d[3 * row] -= along * n[row];
    }
  }
  return grid;
}

/// `script` ends by running its arguments, which are isofront-cli's.
Outcome runCliIn(const std::string& script, const std::vector<std::string>& arguments) {
  std::vector<std::string> line = {"bash", "-c", script, builtProgram("isofront-cli")};
  line.append_range(arguments);
  return runProgram(line);
}

TEST_CASE("Images and masks come back on the same physical points") {
  const ScratchFolder folder;
  std::mt19937 random(7);
  for (const std::string& suffix : imageSuffixes()) {
    for (int round = 0; round < 8; ++round) {
      CAPTURE(suffix, round);
      const bool png = suffix == ".png";
      const Image image = noise(randomGrid(random, png || round == 3),
                                png ? PixelType::UInt16 : static_cast<PixelType>(round), random());
      const fs::path path = folder / ("ö 1" + suffix);
      writeImage(path, image, {.compress = round % 2 == 0});
      const LoadedImage loaded = readImage(path);
      CHECK(sameImage(loaded.image, image));
      const Mask mask = Mask::whereNonZero(image);
      writeMask(folder / ("mask" + suffix), mask, {.source = &loaded.source});
      const Image expected = makeImage(image.geometry(), PixelType::UInt8,
                                       [&](const Index& at) { return mask.inside(at) * (png ? 255 : 1); });
      CHECK(sameImage(readImage(folder / ("mask" + suffix)).image, expected));
      CHECK_THROWS_WITH(writeMask(path, mask, {.source = &loaded.source}), mentions("replace an input"));
    }
  }
  // Two files of each format and the data of four detached headers: nothing else is left behind.
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 2 * std::ssize(imageSuffixes()) + 4);
}

TEST_CASE("NRRD keeps channels and keys, across many compressed pieces") {
  const ScratchFolder folder;
  const Geometry grid = awkwardGeometry({131, 127, 71});
  const std::vector channels = {noise(grid, PixelType::UInt16), Image(grid, PixelType::UInt16)};
  const HeaderKeys keys = {{"Segment0_Name", "a: b\nencoding: raw \\n é"}};
  writeChannels(folder / "a.nrrd", channels, {.keys = keys, .compress = true});
  const LoadedImage loaded = readImage(folder / "a.nrrd", {.allChannels = true});
  CHECK(std::ranges::equal(loaded.parts, channels, sameImage));
  CHECK(loaded.source.keys == keys);
  CHECK(sameImage(readImage(folder / "a.nrrd", {.channel = 1}).image, channels[1]));
  CHECK_THROWS_AS(readImage(folder / "a.nrrd", {.channel = 2}), UsageError);
}

TEST_CASE("A truncated file is refused") {
  const ScratchFolder folder;
  for (const std::string& suffix : imageSuffixes()) {
    for (const double kept : {0.0, 0.01, 0.5, 0.97}) {
      for (const bool compress : {false, true}) {
        CAPTURE(suffix, kept, compress);
        const fs::path path = folder / ("a" + suffix);
        writeImage(path, noise(awkwardGeometry({37, 29, suffix == ".png" ? 1 : 5}), PixelType::UInt16),
                   {.compress = compress});
        fs::resize_file(path, static_cast<std::uintmax_t>(kept * static_cast<double>(fs::file_size(path))));
        CHECK_THROWS_WITH(readImage(path), mentions(path.string()));
      }
    }
  }
}

TEST_CASE("Text headers are read as people save them, and reach no other folder") {
  const ScratchFolder folder;
  fs::create_directory(folder / "in");
  std::ofstream(folder / "in/a 1.raw") << "abcd";
  std::ofstream(folder / "other.raw") << "abcd";
  const auto open = [&](const std::string& name, const std::string& size, const std::string& data) {
    std::ofstream(folder / "in" / name)
        << (name == "a.mhd" ? "\xef\xbb\xbfNDims = 3\r\n\r\nDimSize = " + size +
                                  "\r\nElementType = MET_UCHAR \r\nElementDataFile = "
                            : "\xef\xbb\xbfNRRD0004\r\ntype: uchar \r\n\r\ndimension: 3\r\nsizes: " + size +
                                  "\r\nencoding: raw\r\ndata file: ")
        << data;
    return readImage(folder / "in" / name).image;
  };
  for (const char* name : {"a.mhd", "a.nhdr"}) {
    CHECK(open(name, "2 2 1", "a 1.raw").at({1, 1, 0}) == 'd');
    CHECK(open(name, "2 2 1", "a %d.raw 1 1 1").at({1, 0, 0}) == 'b');
    CHECK_THROWS_WITH(open(name, "2 2 1", "../other.raw"), mentions("outside"));
    CHECK_THROWS_WITH(open(name, "2 2 2", "a 1.raw"), mentions("truncated"));
    CHECK_THROWS_WITH(open(name, "30000 30000 30000", "a 1.raw"), mentions("limit"));
  }
}

TEST_CASE("A failed, cancelled or killed save leaves the previous file whole") {
  const ScratchFolder folder;
  const Image previous = noise(awkwardGeometry({5, 4, 1}), PixelType::UInt8);
  const Image large = noise(awkwardGeometry({900, 800, 1}), PixelType::UInt16);
  const fs::path input = folder / "input.nii";
  writeImage(input, large);
  const Progress cancel([](double) { return false; });
  CHECK_THROWS_AS(readImage(input, {.progress = cancel}), Cancelled);
  for (const std::string& suffix : imageSuffixes()) {
    CAPTURE(suffix);
    const fs::path target = folder / ("out" + suffix);
    writeImage(target, previous);
    CHECK_THROWS_AS(writeImage(target, large, {.progress = cancel}), Cancelled);
    // To the program, a limit on the size of files is a disk that fills up.
    // AddressSanitizer cannot start under a limit on memory.
    const Outcome full =
        runCliIn(R"(ulimit -f 64; [[ -v ASAN_OPTIONS ]] || ulimit -d 2000000; exec "$0" "$@")",
                 {"convert", input, target});
    CHECK(full.status == 1);
    CHECK_THAT(full.err, mentions("Cannot write"));
    CHECK(sameImage(readImage(target).image, previous));
  }
  // Root passes over permissions only with this capability.
  fs::permissions(folder.path(), fs::perms::owner_write, fs::perm_options::remove);
  const Outcome locked = runCliIn(
      R"(((EUID)) && exec "$0" "$@"; exec setpriv --bounding-set -dac_override --inh-caps -dac_override "$0" "$@")",
      {"convert", input, folder / "out.nii"});
  fs::permissions(folder.path(), fs::perms::owner_write, fs::perm_options::add);
  CHECK_THAT(locked.err, mentions("read-only"));

  writeImage(input, noise(awkwardGeometry({300, 300, 150}), PixelType::Float32));
  const Outcome killed = runCliIn(
      R"("$0" "$@" & until [[ -n $(find "${3%/*}" -name '.isofront-*' -size +0) ]] || ! kill -0 $!; do :; done; kill -9 $!; wait $!)",
      {"convert", input, folder / "out.nii.gz"});
  CHECK(killed.status == 128 + 9);
  CHECK(sameImage(readImage(folder / "out.nii.gz").image, previous));
}

}  // namespace
}  // namespace isofront::test
