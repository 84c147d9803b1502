#include "tests/fuzz/parsers.h"

#include <fmt/format.h>

#include <cmath>
#include <fstream>

#include "core/cohort/seed_table.h"
#include "core/io/decoder/lossless_jpeg.h"
#include "core/io/files/compression.h"
#include "core/io/labels/label_files.h"
#include "core/io/labels/label_table.h"
#include "core/project/project.h"
#include "core/recipe/recipe.h"
#include "tests/fuzz/samples.h"
#include "tests/support/data.h"
#include "tests/support/fixtures.h"

namespace isofront::test {
namespace {

using Path = std::filesystem::path;

void requireSound(const Geometry& grid) {
  const ContinuousIndex back = grid.toIndex(grid.toPoint({}));
  const auto& d = grid.direction;
  for (int axis = 0; axis < 3; ++axis) {
    const double length = std::hypot(d[axis], d[3 + axis], d[6 + axis]);
    if (!(grid.spacing[axis] > 0 && std::isnormal(static_cast<float>(grid.spacing[axis])) &&
          back[axis] == 0 && std::abs(length - 1) < 1e-3))
      throw std::logic_error("A grid that is none was accepted.");
  }
}

void readAsImage(const Path& path) {
  requireSound(readImage(path).image.geometry());
  requireSound(readImage(path, {.allChannels = true, .allVolumes = true, .labels = true}).image.geometry());
}

void readAsLabels(const Path& path) {
  requireSound(readLabels(path).labels.geometry());
}

void readAsJpeg(const Path& path) {
  std::vector<std::uint16_t> pixels(12);
  try {
    if (decoder::decodeLosslessJpeg(sample::bytesOf(path), 4, 12, pixels)) return;
  } catch (const std::runtime_error&) {
    throw Error(path.string() + " is damaged.");
  }
  throw Error(path.string() + " is left to GDCM.");
}

void readAsSeeds(const Path& path) {
  const auto rows = SeedTable(path).rowsOf(path.parent_path() / "scans/image.nii");
  placeSeeds(rows, awkwardGeometry({9, 9, 1}));
}

/// A chunk is its length, its name, its data, and a checksum of the last two.
std::string withChunkChecksums(std::string png) {
  for (std::size_t at = 8; at + 12 <= png.size();) {
    std::size_t length = 0;
    for (std::size_t n = 0; n < 4; ++n) length = length << 8 | static_cast<unsigned char>(png[at + n]);
    if (length > png.size() - at - 12) break;
    const std::uint32_t checksum = checksumOf(std::as_bytes(std::span(png).subspan(at + 4, length + 4)));
    at += length + 12;
    for (std::size_t n = 0; n < 4; ++n) png[at - 1 - n] = static_cast<char>(checksum >> 8 * n);
  }
  return png;
}

struct ReadingFolder : ScratchFolder {
  ReadingFolder() { sample::putDataFiles(path()); }
};

}  // namespace

std::string Parser::refusalOf(const std::string& bytes) const {
  static const ReadingFolder kFolder;
  const Path path = kFolder / file;
  std::filesystem::remove(path);  // Replacing a file's contents makes some file systems wait for the disk.
  std::ofstream(path, std::ios::binary) << seal(bytes);
  try {
    read(path);
    return {};
  } catch (const Error& error) {
    const std::string message = error.what();
    if (!message.contains(file)) throw std::logic_error("No file is named in: " + message);
    return message;
  }
}

const std::vector<Parser>& parsers() {
  static const std::vector<Parser> kParsers{
      {"nifti", "image.nii", sample::nifti, readAsImage},
      {"analyze", "image.hdr", sample::analyze, readAsImage},
      {"nrrd", "image.nrrd", sample::nrrd, readAsImage},
      {"metaimage", "image.mha", sample::metaImage, readAsImage},
      {"mgh", "image.mgh", sample::mgh, readAsImage},
      {"gipl", "image.gipl", sample::gipl, readAsImage},
      {"tiff", "image.tif", sample::tiff, readAsImage},
      {"png", "image.png", sample::png, readAsImage, withChunkChecksums},
      {"dicom", "image.dcm", sample::dicom, readAsImage},
      {"lossless-jpeg", "frame.jpg", sample::losslessJpeg, readAsJpeg},
      {"seg-nrrd", "labels.seg.nrrd", sample::segNrrd, readAsLabels},
      {"dicom-seg", "labels.dcm", sample::dicomSeg, readAsLabels},
      {"label-table", "labels.txt", sample::labelTable, readLabelTable},
      {"seeds", "seeds.csv", sample::seeds, readAsSeeds},
      {"recipe", "recipe.json", sample::recipe, readRecipe},
      {"project", "work.isofront", sample::project, readProject, gzipped}};
  return kParsers;
}

const Parser& parserNamed(std::string_view name) {
  std::string names;
  for (const Parser& parser : parsers()) {
    if (parser.name == name) return parser;
    names += " " + parser.name;
  }
  throw UsageError(fmt::format("There is no parser '{}'. Choose one of:{}.", name, names));
}

}  // namespace isofront::test
