#include <sys/resource.h>

#include <csignal>
#include <sstream>

#include "core/image/placement.h"
#include "core/io/labels/label_files.h"
#include "core/io/labels/label_table.h"
#include "core/io/medical/read.h"
#include "tests/labels/examples.h"
#include "tests/support/catch.h"
#include "tests/support/data.h"
#include "tests/support/program.h"

namespace isofront::test {
namespace {

/// A series of peer.py, described from what the peer says of it and not by the image reader.
struct Series {
  explicit Series(const std::string& kind) {
    std::istringstream lines(runPeer({"series", folder / "series", kind}));
    DicomSource dicom;
    lines >> dicom.seriesUid >> dicom.frameOfReferenceUid;
    SourceFrame frame{.sopClassUid = "1.2.840.10008.5.1.4.1.1.2",
                      .geometry = {.size = {27, 23, 1},
                                   .spacing = {0.75, 1.25, 2.5},
                                   .direction = {0.8, -0.36, 0.48, 0.6, 0.48, -0.64, 0, 0.8, 0.6}}};
    for (Point& origin = frame.geometry.origin;
         lines >> frame.sopInstanceUid >> origin[0] >> origin[1] >> origin[2];) {
      frame.file = folder / "series" / (std::to_string(dicom.frames.size()) + ".dcm");
      dicom.frames.push_back(frame);
    }
    const Size size = kind == "tilted" ? Size{27, 28, 8} : Size{27, 23, kind == "even" ? 8 : 12};
    source = {.grid = dicom.frames.at(0).geometry.cropped({{}, {size}}),
              .resampled = kind != "even",
              .dicom = dicom};
  }

  ScratchFolder folder;
  ImageSource source;
};

const Series& evenSeries() {
  static const Series kSeries("even");
  return kSeries;
}

double diceOf(const SparseMask& first, const SparseMask& second) {
  return dice(first.toMask(), second.toMask());
}

void checkConformance(const std::filesystem::path& path) {
  const Outcome verdict = runProgram({"dciodvfy", path});
  CHECK(verdict.status == 0);
  CHECK_THAT(verdict.err, mentions("Segmentation") && !mentions("Error"));
}

TEST_CASE("DICOM SEG conforms, and keeps values, names, colours, overlap and positions") {
  const Series& series = evenSeries();
  const auto path = series.folder / "seg.dcm";
  const LabelSet labels = overlappingLabels(series.source.grid);
  CHECK(writeLabels(path, labels, &series.source).empty());
  checkConformance(path);
  CHECK(peerSees(path, labels));
  CHECK(readLabels(path, {&series.source}).labels == labels);
  CHECK(readLabels(path).labels.geometry().sameGrid(series.source.grid));

  runPeer({"recode", path, series.folder.path()});
  CHECK(readLabels(series.folder / "deflated.dcm", {&series.source}).labels == labels);
  CHECK(readLabels(series.folder / "fractional.dcm", {&series.source}).labels == labels);
  CHECK_THROWS_WITH(readLabels(series.folder / "huge.dcm"), mentions("fewer pixels"));
}

TEST_CASE("DICOM SEG leaves out empty frames, and they stay empty") {
  const Series& series = evenSeries();
  const Geometry& grid = series.source.grid;
  std::mt19937 random(GENERATE(range(0U, 8U)));
  const auto slices = (random() & 0xB5U) | 1U << random() % 8;
  LabelSet labels(grid);
  labels.put({LabelStyle::standard(1), SparseMask(makeMask(grid, [&](const Index& at) {
                return (slices >> at[2] & 1) != 0 && random() % 2 == 0;
              }))});
  writeLabels(series.folder / "gaps.dcm", labels, &series.source);
  const LoadedLabels loaded = readLabels(series.folder / "gaps.dcm", {&series.source});
  CHECK(loaded.labels == labels);
  CHECK(loaded.warnings.empty());
  CHECK(readLabels(series.folder / "gaps.dcm").labels.geometry().voxelVolume() == Approx(grid.voxelVolume()));
}

TEST_CASE("DICOM SEG maps back to the frames of a source that was resampled") {
  const Series series(GENERATE("tilted", "uneven"));
  const Geometry& grid = series.source.grid;
  const ContinuousIndex centre = grid.toIndex(series.source.dicom->frames[4].geometry.toPoint({13, 11, 0}));
  LabelSet labels(grid);
  labels.put({LabelStyle::standard(1), SparseMask(makeMask(grid, [&](const Index& at) {
                return distance(grid, toContinuous(at), centre) < 8;
              }))});
  const auto path = series.folder / "seg.dcm";
  CHECK_THAT(writeLabels(path, labels, &series.source).at(0), mentions("mapped back"));
  checkConformance(path);

  std::istringstream points(
      runPeer({"points", path}));  // The peer checks that each frame lies on its source.
  std::int64_t count = 0;
  points >> count;
  CHECK(count > 400);
  for (Point point; points >> point[0] >> point[1] >> point[2];)
    count -= labels.valueAt(nearestVoxel(grid.toIndex(point)));
  CHECK(count == 0);
  CHECK(diceOf(readLabels(path, {&series.source}).labels.at(1).voxels, labels.at(1).voxels) > 0.85);
  CHECK(diceOf(placeVoxels(readLabels(path).labels.at(1).voxels, grid), labels.at(1).voxels) > 0.75);
  CHECK_THROWS_WITH(readLabels(path, {&evenSeries().source}), mentions("another frame of reference"));
}

TEST_CASE("RTSTRUCT fills contours, with holes, on any grid") {
  const Series& series = evenSeries();
  const auto path = series.folder / "structures.dcm";
  runPeer({"structures", series.folder / "series", path});
  const Geometry& grid = series.source.grid;
  const SparseMask ring =
      boxVoxels(grid, {{3, 2, 1}, {13, 10, 5}}).subtracted(boxVoxels(grid, {{6, 4, 0}, {9, 7, 8}}));
  const LoadedLabels loaded = readLabels(path, {&series.source});
  CHECK(loaded.labels.at(4) == Label{{4, "Côlon", {9, 80, 200}}, ring});
  CHECK(loaded.labels.at(1).style.name == "Isocentre");
  CHECK_THAT(loaded.warnings.at(0), mentions("left out"));

  const Point middle = grid.toPoint({8, 6, 2.5});
  const ImageSource fine{.grid = {.size = {60, 60, 60},
                                  .spacing = {0.4, 0.4, 0.4},
                                  .origin = {middle[0] - 12, middle[1] - 12, middle[2] - 12}}};
  CHECK(diceOf(readLabels(path, {&fine}).labels.at(4).voxels, placeVoxels(ring, fine.grid)) > 0.95);
  CHECK_THROWS_AS(readLabels(path), UsageError);
}

TEST_CASE("A label file that is cut short is refused at once, or has lost nothing") {
  const Series& series = evenSeries();
  const auto path = series.folder / GENERATE("whole.dcm", "contours.dcm", "whole.seg.nrrd");
  if (path.stem() == "contours") {
    runPeer({"structures", series.folder / "series", path});
  } else {
    writeLabels(path, overlappingLabels(series.source.grid), &series.source);
  }
  const std::string bytes = fileBytes(path);
  const LabelSet whole = readLabels(path, {&series.source}).labels;
  for (std::size_t missing = 1; missing < bytes.size(); missing += bytes.size() / 23) {
    CAPTURE(path, missing);
    writeSafely(path, bytes.substr(0, bytes.size() - missing));
    try {
      const bool same = readLabels(path, {&series.source}).labels == whole;
      CHECK(same);
    } catch (const Error& error) {
      CHECK_THAT(error.what(), mentions(path.filename()));
    }
  }
}

TEST_CASE("Saving labels keeps the previous file whole where space runs out") {
  const Series& series = evenSeries();
  const LabelSet labels = overlappingLabels(series.source.grid);
  const auto target = series.folder / GENERATE("out.dcm", "out.seg.nrrd", "out.nii.gz", "out.label");
  const auto save = [&] {
    return target.extension() == ".label" ? writeLabelTable(target, tableOf(labels))
                                          : writeLabels(target, labels, &series.source);
  };
  save();
  const std::string previous = fileBytes(target);
  std::signal(SIGXFSZ, SIG_IGN);
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{previous.size() * 9 / 10, usual.rlim_max};
  std::string message;
  setrlimit(RLIMIT_FSIZE, &tight);
  try {
    save();
  } catch (const Error& error) {
    message = error.what();
  }
  setrlimit(RLIMIT_FSIZE, &usual);
  CHECK_THAT(message, mentions(target.filename()));
  CHECK(fileBytes(target) == previous);
}

TEST_CASE("A clinical RTSTRUCT gives the mask that its publisher made from it", "[data]") {
  const auto folder = dataFolder() / "formats/dicom/two_series_and_rtstruct";
  const ImageSource image = readImage(dataFolder() / "medical/sarcoma_pet_mr_ct/mr.nii.gz").source;
  const LabelSet labels = readLabels(folder / "MR_T1_RS.dcm", {&image}).labels;
  const LabelSet published =
      readLabels(dataFolder() / "medical/sarcoma_pet_mr_ct/mr_labels.nii.gz", {&image}).labels;
  CHECK(labels.at(1).style.name == "GTV_Mass_MR_T1");
  CHECK(diceOf(labels.at(1).voxels, published.at(1).voxels) > 0.995);

  // The source's Study ID is longer than DICOM allows.
  const ScratchFolder scratch;
  REQUIRE(runCli({"labels", folder / "MR_T1_RS.dcm", "--image", folder / "MR_T1_000000.dcm", "-o",
                  scratch / "seg.dcm"})
              .status == 0);
  checkConformance(scratch / "seg.dcm");
  CHECK(readLabels(scratch / "seg.dcm", {&image}).labels == labels);

  // As a reference, it is not coarsened by an image that is only there for its intensities.
  const auto scans = dataFolder() / "medical/sarcoma_pet_mr_ct";
  const std::string report = runCli({"measure", scans / "mr_labels.nii.gz", "--image", scans / "pet.nii.gz",
                                     "--against", folder / "MR_T1_RS.dcm"})
                                 .out;
  CHECK(std::stod(report.substr(report.find("dice") + 4)) > 0.995);
}

}  // namespace
}  // namespace isofront::test
