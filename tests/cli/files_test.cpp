// info and convert, and what every command that reads or writes an image does with a bad path.

#include <fstream>

#include "core/io/medical/read.h"
#include "core/io/medical/write.h"
#include "tests/cli/checks.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"

namespace isofront::test {
namespace {

Image countingImage() {
  const Geometry grid = awkwardGeometry({6, 5, 4});
  return makeImage(grid, PixelType::Int16, [&](const Index& index) { return grid.offset(index) - 20; });
}

/// Each command that reads IMAGE and writes OUT.
std::vector<std::vector<std::string>> writingCommands(const std::string& in, const std::string& out) {
  return {{"convert", in, out},
          {"segment", in, "--seed", "2,2,2", "--lower", "0", "-o", out},
          {"filter", in, "median", "-o", out}};
}

TEST_CASE("info reports the grid, the values and the probes") {
  const ScratchFolder folder;
  const Image image = countingImage();
  const Geometry& grid = image.geometry();
  writeImage(folder / "a.nrrd", image);
  const Point near = grid.toPoint({3.4, 0.6, 2});
  const auto report = reportOf(
      {"info", folder / "a.nrrd", "--probe=9e3,0,0",
       "--probe=" + std::to_string(near[0]) + "," + std::to_string(near[1]) + "," + std::to_string(near[2])});
  const Geometry reported{.size = report.at("size"),
                          .spacing = report.at("spacing"),
                          .origin = {report.at("origin").get<std::array<double, 3>>()},
                          .direction = report.at("direction")};
  CHECK(reported.sameGrid(grid, 1e-6));
  CHECK(report.at("min") == -20);
  CHECK(report.at("max") == 99);
  CHECK(report.at("mean") == 39.5);
  CHECK(report.at("probes") == nlohmann::json{nullptr, image.at({3, 1, 2})});
  CHECK_THAT(report.at("warnings").at(0).get<std::string>(), mentions("outside the image"));
  checkRefused({"info", folder / "a.nrrd", "--probe=1"}, 2, "X,Y,Z");
  checkRefused({"info", folder / "a.nrrd", "--volume", "1"}, 2, "no volume 1");
}

TEST_CASE("convert keeps the grid, the type and the values") {
  const ScratchFolder folder;
  const Image image = countingImage();
  writeImage(folder / "a.nrrd", image);
  reportOf({"convert", folder / "a.nrrd", folder / "b.nii.gz"}, {"output", "size", "total_seconds"});
  const Image copy = readImage(folder / "b.nii.gz").image;
  CHECK(copy.geometry().sameGrid(image.geometry()));
  CHECK(copy.type() == image.type());
  CHECK(std::ranges::equal(copy.bytes(), image.bytes()));
}

TEST_CASE("A missing, empty or wrong input gives one message, and nothing is written") {
  const ScratchFolder folder;
  writeSafely(folder / "empty.nii", "");
  writeSafely(folder / "notes.nii", "Dear colleague, here is the scan.");
  std::filesystem::create_directory(folder / "bare");
  for (const auto& [name, cause] : {std::pair("missing.nii", "missing.nii': there is no such file"),
                                    {"empty.nii", "empty.nii': the file is empty"},
                                    {"notes.nii", "no image in a known format"},
                                    {"bare", "DICOM"}}) {
    checkRefused({"info", folder / name}, 1, cause);
    for (const auto& command : writingCommands(folder / name, folder / "out.nii"))
      checkRefused(command, 1, cause);
  }
  CHECK_FALSE(std::filesystem::exists(folder / "out.nii"));
}

TEST_CASE("An output that cannot be written, or is the input, gives one message") {
  const ScratchFolder folder;
  const Image image = countingImage();
  writeImage(folder / "a.nrrd", image);
  std::filesystem::create_symlink(folder / "a.nrrd", folder / "link.nrrd");
  std::filesystem::create_directory(folder / "folder.nii");
  for (const auto& [name, status, cause] : {std::tuple("nowhere/out.nii", 1, "Cannot write"),
                                            {"folder.nii", 1, "Cannot write"},
                                            {"out.docx", 2, "suffix"},
                                            {"out.png", 2, "PNG"},
                                            {"a.nrrd", 2, "would replace an input"},
                                            {"folder.nii/../a.nrrd", 2, "would replace an input"},
                                            {"link.nrrd", 2, "would replace an input"}}) {
    for (const auto& command : writingCommands(folder / "a.nrrd", folder / name))
      checkRefused(command, status, cause);
  }
  CHECK(std::ranges::equal(readImage(folder / "a.nrrd").image.bytes(), image.bytes()));
}

TEST_CASE("A folder of several DICOM series is listed by info, and other commands say how to choose") {
  const ScratchFolder folder, outputs;
  const std::filesystem::path samples = "/usr/lib/python3/dist-packages/pydicom/data/test_files";
  for (const char* name : {"CT_small.dcm", "MR_small.dcm"})
    std::filesystem::copy(samples / name, folder / name);
  const auto series = reportOf({"info", folder.path()}).at("series");
  REQUIRE(series.size() == 2);
  for (const auto& one : series)
    CHECK(reportOf({"info", folder.path(), "--series", one.at("uid")}).at("size") == one.at("size"));
  for (const auto& command : writingCommands(folder.path(), outputs / "out.nii"))
    checkRefused(command, 2, "--series");
}

}  // namespace
TEST_CASE("A PNG chunk that claims gigabytes is refused without them") {
  const ScratchFolder folder;
  const std::filesystem::path png = folder / "claim.png";
  writeImage(png, makeImage({.size = {4, 3, 1}}, PixelType::UInt8, [](const Index&) { return 0; }));
  std::filesystem::resize_file(png, 33);                           // The signature and the header.
  std::ofstream(png, std::ios::app) << "\x59\x68\x2f\x01tEXtkey";  // A length of 1.5 GB.
  const Outcome outcome = runCli({"info", png});
  CHECK_THAT(outcome.err, mentions("truncated"));
  CHECK(outcome.peakBytes < 700'000'000);
}

}  // namespace isofront::test
