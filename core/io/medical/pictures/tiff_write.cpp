#include <libdeflate.h>

#include <algorithm>

#include "core/io/medical/output.h"
#include "core/io/medical/pictures/placement_note.h"
#include "core/io/medical/pictures/tiff_file.h"

namespace isofront::medical {
namespace {

void writeTiffPages(const Output& output, const std::filesystem::path& path, std::uint32_t& checksum) {
  const Geometry& grid = output.grid();
  const SampleType type = SampleType::of(output.channels.front().type());
  // Without "images=", ImageJ follows the pages instead of taking their pixels to be contiguous.
  std::string description = fmt::format("ImageJ=1.11a\nslices={}\n", grid.size[2]);
  if (grid.spacingKnown) description += fmt::format("unit=mm\nspacing={}\n", grid.spacing[2]);
  if (output.placed()) description += fmt::format("{}={}\n", kPlacementNoteKey, placementNote(grid));
  TiffFile file(path, output.channels.front().bytes().size() > 3'500'000'000 ? "w8" : "w");
  const auto set = [&](std::uint32_t tag, auto value) {
    file.require(TIFFSetField(file.tiff, tag, value) != 0);
  };
  const auto stripRows =
      static_cast<int>(std::clamp<std::int64_t>((1 << 20) / (grid.size[0] * type.bytes), 1, grid.size[1]));
  std::vector<std::byte> scratch;
  for (std::int64_t k = 0; k < grid.size[2]; ++k) {
    set(TIFFTAG_IMAGEWIDTH, static_cast<int>(grid.size[0]));
    set(TIFFTAG_IMAGELENGTH, static_cast<int>(grid.size[1]));
    set(TIFFTAG_BITSPERSAMPLE, 8 * type.bytes);
    set(TIFFTAG_SAMPLEFORMAT, type.kind == SampleType::Real     ? SAMPLEFORMAT_IEEEFP
                              : type.kind == SampleType::Signed ? SAMPLEFORMAT_INT
                                                                : SAMPLEFORMAT_UINT);
    set(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    set(TIFFTAG_ROWSPERSTRIP, stripRows);
    set(TIFFTAG_COMPRESSION, output.compress ? COMPRESSION_ADOBE_DEFLATE : COMPRESSION_NONE);
    if (output.compress) set(TIFFTAG_ZIPQUALITY, 1);
    set(TIFFTAG_RESOLUTIONUNIT, RESUNIT_NONE);
    set(TIFFTAG_XRESOLUTION, 1 / grid.spacing[0]);
    set(TIFFTAG_YRESOLUTION, 1 / grid.spacing[1]);
    if (k == 0) set(TIFFTAG_IMAGEDESCRIPTION, description.c_str());
    for (std::int64_t j = 0; j < grid.size[1]; j += stripRows) {
      output.options.progress.report(static_cast<double>(grid.offset({0, j, k})) /
                                     static_cast<double>(grid.voxelCount()));
      const auto strip =
          output.samples(grid.offset({0, j, k}),
                         std::min<std::int64_t>(stripRows, grid.size[1] - j) * grid.size[0], scratch);
      checksum = libdeflate_crc32(checksum, strip.data(), strip.size());
      file.require(TIFFWriteEncodedStrip(file.tiff, j / stripRows, const_cast<std::byte*>(strip.data()),
                                         std::ssize(strip)) >= 0);
    }
    file.require(TIFFWriteDirectory(file.tiff) != 0);
  }
}

std::uint32_t checksumOfStrips(const std::filesystem::path& path) {
  TiffFile file(path, "rm");
  std::vector<std::byte> strip(TIFFStripSize(file.tiff));
  std::uint32_t checksum = 0;
  do {
    for (std::uint32_t n = 0; n < TIFFNumberOfStrips(file.tiff); ++n) {
      const tmsize_t size = TIFFReadEncodedStrip(file.tiff, n, strip.data(), std::ssize(strip));
      file.require(size > 0);
      checksum = libdeflate_crc32(checksum, strip.data(), size);
    }
  } while (TIFFReadDirectory(file.tiff) != 0);
  return checksum;
}

}  // namespace

void writeTiff(const Output& output) {
  std::uint32_t checksum = 0;
  writeSafely(
      output.target,
      [&](const std::filesystem::path& path) {
        try {
          writeTiffPages(output, path, checksum);
        } catch (const Unreadable&) {
          throw Error("the disk took only part of it. Free some space or choose another folder");
        }
      },
      [&](const std::filesystem::path& path) { return checksumOfStrips(path) == checksum; });
}

}  // namespace isofront::medical
