#pragma once

// What each format's reader hands to readImage(), which chooses, checks limits and resamples for all of them.

#include <functional>

#include "core/io/medical/placement.h"
#include "core/io/medical/read.h"

namespace isofront::medical {

/// Why a file cannot be read, as a clause. readImage() adds the file's name.
class Unreadable : public Error {
 public:
  using Error::Error;
};

[[noreturn]] void failTruncated();
/// "it is damaged (DETAIL)", and the remedy.
[[noreturn]] void failDamaged(std::string_view detail);

/// A run of volumes, and a run of channels in each.
struct Selection {
  std::int64_t firstVolume = 0;
  std::int64_t volumes = 1;
  std::int64_t firstChannel = 0;
  std::int64_t channels = 1;

  /// The place of a volume's channel among the parts, or -1 if it is not selected.
  [[nodiscard]] std::int64_t partOf(std::int64_t volume, std::int64_t channel) const;
};

using Rgba = std::array<std::uint8_t, 4>;

/// A file whose header has been read.
struct Contents {
  StoredPlacement placement;
  ImageSource source;
  Warnings warnings;
  std::vector<Rgba> palette;  ///< Where the only channel holds uint8 indices.
  bool alpha = false;         ///< The file says that its last channel is opacity.
  /// Reads the selected parts, each of placement.size. It may add to the contents' source and warnings.
  std::function<std::vector<Image>(Contents&, const Selection&, const Progress&)> read;
  bool hasBands = false;                     ///< Whether GDAL reads it.
  std::optional<std::int64_t> namedChannel;  ///< What ReadOptions::band means, where the format has names.
};

/// Throws Unreadable if so many images of this size are past the stated limits or the machine's memory.
void checkLimits(const Size& size, std::int64_t images, std::size_t bytesPerVoxel);

/// One blank image for each selected part, within the limits.
std::vector<Image> allocateParts(const Size& size, PixelType type, const Selection& selection);

/// How a file stores one number.
struct SampleType {
  enum Kind { Unsigned, Signed, Real };
  Kind kind = Unsigned;
  int bytes = 1;
  bool bigEndian = false;

  static SampleType of(PixelType type);
  /// The pixel type that holds it: float64 for 64-bit integers.
  [[nodiscard]] PixelType pixelType() const;
  bool operator==(const SampleType&) const = default;
};

/// value = slope × stored + intercept.
struct Rescale {
  double slope = 1;
  double intercept = 0;

  [[nodiscard]] bool identity() const { return slope == 1 && intercept == 0; }
};

/// Copies `count` samples, `stride` samples apart, to the voxels of `image` from `offset` on. The image has
/// the samples' pixel type, or is float32 and takes the rescaled values.
void copySamples(const std::byte* samples, SampleType type, std::int64_t count, std::int64_t stride,
                 Image& image, std::int64_t offset, Rescale rescale = {});

// The readers. Each throws Unreadable.
Contents openNifti(const std::filesystem::path& path);
Contents openNrrd(const std::filesystem::path& path);
Contents openMetaImage(const std::filesystem::path& path);
Contents openMgh(const std::filesystem::path& path);
Contents openGipl(const std::filesystem::path& path);
Contents openTiff(const std::filesystem::path& path);
/// As `labels`, a palette picture gives its indices rather than its colours.
Contents openPng(const std::filesystem::path& path, bool labels);
/// JPEG or BMP, which `format` says.
Contents openPicture(const std::filesystem::path& path, const std::string& format, const Progress& progress);
Contents openDicom(const std::filesystem::path& path, const ReadOptions& options);

/// Turns all the channels of a picture into label values or colours, with 0 where it is transparent, and
/// drops the opacity. Where all that shows is black, that becomes 1.
void resolvePictureLabels(Contents& contents, std::vector<Image>& parts);

/// Whether a file that begins with these bytes is TIFF, or DICOM.
bool isTiffStart(std::string_view start);
bool looksLikeDicom(std::string_view start);

}  // namespace isofront::medical
